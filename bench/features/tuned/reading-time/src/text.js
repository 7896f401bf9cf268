export function wordsOf(text) {
  return text.split(/\s+/).filter(Boolean);
}
