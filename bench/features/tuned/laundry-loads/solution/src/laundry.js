export function washTemperature(labels) {
  return labels.length === 0 ? 40 : Math.min(...labels);
}

export function detergent(kilos, hardness) {
  return Math.max(20, 3 * kilos * hardness);
}

export function piles(items) {
  const counts = {};
  for (const { colour } of items) counts[colour] = (counts[colour] ?? 0) + 1;
  return counts;
}
