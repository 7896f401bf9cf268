export function orientation(width, height) {
  if (width === height) return 'square';
  return width > height ? 'landscape' : 'portrait';
}

export function isPrintable(width, height) {
  return width >= 600 && height >= 600;
}
