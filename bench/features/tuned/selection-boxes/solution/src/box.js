export function fromDrag(start, end) {
  const x = Math.min(start.x, end.x);
  const y = Math.min(start.y, end.y);
  return { x, y, width: Math.abs(end.x - start.x), height: Math.abs(end.y - start.y) };
}

export function contains(box, point) {
  const across = point.x >= box.x && point.x <= box.x + box.width;
  return across && point.y >= box.y && point.y <= box.y + box.height;
}

export function grow(box, margin) {
  return { x: box.x - margin, y: box.y - margin, width: box.width + 2 * margin, height: box.height + 2 * margin };
}
