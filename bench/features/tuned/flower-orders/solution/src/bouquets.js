export function stemCounts(stems) {
  const counts = {};
  for (const stem of stems.map((name) => name.toLowerCase())) counts[stem] = (counts[stem] ?? 0) + 1;
  return counts;
}

export function bunchesToOrder(needed, inShop) {
  return Math.ceil(Math.max(0, needed - inShop) / 10);
}
