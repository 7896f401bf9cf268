export function excessFee(kilos) {
  if (kilos > 32) throw new RangeError('The bag is too heavy.');
  return 12 * Math.max(0, kilos - 23);
}
