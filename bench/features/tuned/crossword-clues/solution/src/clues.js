export function lengthHint(answer) {
  return `(${answer
    .split(' ')
    .map((word) => word.length)
    .join(',')})`;
}

export function emptySquares(pattern) {
  return [...pattern].filter((square) => square === '?').length;
}

export function fits(word, pattern) {
  return word.length === pattern.length && [...pattern].every((square, i) => square === '?' || square === word[i]);
}
