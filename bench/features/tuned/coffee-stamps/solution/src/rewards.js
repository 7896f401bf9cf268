export function freeCups(stamps) {
  return Math.floor(stamps / 8);
}

export function stampsLabel(stamps) {
  return stamps === 1 ? '1 stamp' : `${stamps} stamps`;
}
