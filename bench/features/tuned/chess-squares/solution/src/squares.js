export function isSquare(name) {
  return /^[a-h][1-8]$/.test(name);
}

export function rookReaches(from, to) {
  return from !== to && (from[0] === to[0] || from[1] === to[1]);
}

export function squareAbove(name) {
  return name[1] === '8' ? null : `${name[0]}${Number(name[1]) + 1}`;
}
