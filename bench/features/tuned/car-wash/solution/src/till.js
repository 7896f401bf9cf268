export function washPrice(extras) {
  return Math.min(20, 8 + extras * 3);
}

export function hooverMinutes(tokens) {
  return tokens * 4 + (tokens >= 3 ? 5 : 0);
}
