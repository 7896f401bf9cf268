export function meanWeight(weights) {
  return weights.length === 0 ? null : Math.round(weights.reduce((sum, kilos) => sum + kilos, 0) / weights.length);
}

export function behindLeader(weights) {
  const heaviest = Math.max(...weights);
  return weights.map((kilos) => heaviest - kilos);
}

export function prizeWinners(entries) {
  const ranked = entries.filter((entry) => !entry.cracked).sort((a, b) => b.kilos - a.kilos);
  return ranked.slice(0, 3).map((entry) => entry.grower);
}
