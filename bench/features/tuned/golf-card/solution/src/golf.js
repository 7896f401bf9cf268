export function toPar(strokes, par) {
  if (strokes === par) return 'E';
  return `${strokes > par ? '+' : ''}${strokes - par}`;
}

export function birdies(holes) {
  return holes.filter((hole) => hole.strokes === hole.par - 1).length;
}

export function cappedTotal(strokes) {
  return strokes.reduce((sum, count) => sum + Math.min(count, 8), 0);
}
