export function readingMinutes(wordCount) {
  return Math.max(1, Math.ceil(wordCount / 200));
}

export function isLongRead(minutes) {
  return minutes > 10;
}
