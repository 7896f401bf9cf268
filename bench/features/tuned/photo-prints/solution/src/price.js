export function printPrice(copies) {
  return copies * (copies >= 20 ? 25 : 30);
}
