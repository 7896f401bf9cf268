export function toKilometres(metres) {
  return metres / 1000;
}
