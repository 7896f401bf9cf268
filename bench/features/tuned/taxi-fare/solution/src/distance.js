export function toKilometres(metres) {
  return metres / 1000;
}

export function routeLength(legs) {
  return legs.reduce((sum, leg) => sum + leg, 0);
}
