export function subtotal(orders) {
  return orders.reduce((sum, { price, count }) => sum + price * count, 0);
}

export function tip(amount, percent) {
  return Math.round((amount * percent) / 100);
}

export function perGuest(amount, guests) {
  if (guests < 1) throw new RangeError('There must be a guest.');
  return Math.ceil(amount / guests);
}
