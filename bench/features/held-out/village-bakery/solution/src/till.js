export function rollsPrice(count) {
  return Math.floor(count / 6) * 200 + (count % 6) * 40;
}

export function dayOldTotal(prices) {
  return prices.reduce((total, price) => total + Math.max(50, price - 100), 0);
}
