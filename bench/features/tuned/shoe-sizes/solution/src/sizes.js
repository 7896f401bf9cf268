import { UK_TO_EU } from './chart.js';

export function euSize(uk) {
  return UK_TO_EU[uk] ?? null;
}

export function sizeLabel(uk) {
  const eu = euSize(uk);
  return eu === null ? `UK ${uk}` : `UK ${uk} / EU ${eu}`;
}

export function nextSizeUp(inStock, size) {
  const larger = inStock.filter((other) => other > size);
  return larger.length > 0 ? Math.min(...larger) : null;
}
