export function swapStitches(row) {
  return [...row].map((stitch) => (stitch === 'k' ? 'p' : 'k')).join('');
}

export function fillRow(motif, width) {
  return ''.padEnd(width, motif);
}
