export function nutFreeLoaves(loaves, maxGrams) {
  return loaves.filter((loaf) => !loaf.nuts && loaf.grams <= maxGrams).map((loaf) => loaf.name);
}

export function isOvenReady(degrees) {
  return degrees >= 220 && degrees <= 240;
}
