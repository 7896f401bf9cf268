export function minutesByDog(walks) {
  const totals = {};
  for (const { dog, minutes } of walks) totals[dog] = (totals[dog] ?? 0) + minutes;
  return totals;
}

export function walkMinutes(age, raining) {
  const minutes = age >= 10 ? 30 : 60;
  return raining ? minutes / 2 : minutes;
}
