import { groupBy } from '../../system/groups.ts';
import { type Leaf, numberOf } from './places.ts';

const LOWER = /[(.](?:start|begin|from|low|lo\b|min|left)\w*\)?$|\.0$/;
const UPPER = /[(.](?:end|stop|to\b|until|high|hi\b|max|right)\w*\)?$|\.1$/;

/** Whether these values make a range that ends where it starts, or before. Few designs mean anything by that. */
export function hasEmptyRange(leaves: Leaf[]): boolean {
  const numbers = leaves.filter(({ value }) => value.type === 'number');
  return [...groupBy(numbers, ({ place }) => place.replace(/[(.]\w+\)?$/, '')).values()].some((siblings) => {
    const upper = boundsOf(siblings, UPPER);
    return boundsOf(siblings, LOWER).some((lower, at) => lower >= (upper[at] ?? Number.NaN));
  });
}

function boundsOf(leaves: Leaf[], pattern: RegExp): number[] {
  return leaves.filter(({ place }) => pattern.test(place)).map(({ value }) => numberOf(value));
}
