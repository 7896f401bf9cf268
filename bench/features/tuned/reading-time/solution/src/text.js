export function wordsOf(text) {
  return text.split(/\s+/).filter(Boolean);
}

export function teaser(text, count) {
  const words = wordsOf(text);
  return words.slice(0, count).join(' ') + (words.length > count ? '...' : '');
}
