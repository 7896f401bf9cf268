export function fare(kilometres) {
  return Math.max(500, 200 * kilometres);
}

export function isNight(hour) {
  return hour >= 22 || hour < 6;
}
