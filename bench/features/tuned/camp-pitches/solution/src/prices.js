export function stayPrice(nights, rate) {
  return (nights >= 7 ? nights - 1 : nights) * rate;
}

export function visitorTax(ages) {
  return ages.filter((age) => age >= 16).length * 2;
}
