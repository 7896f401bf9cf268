// What values are like. Code can have missed a rule only for values with a trait that no tested one has.

import type { Expression } from '../../design/claims/examples/expression.ts';
import { groupBy } from '../../system/groups.ts';
import { isWhole, type Leaf, numberOf, split } from './places.ts';

export const UNKNOWN_WORD = 'other';
/** Longer lists and texts are all alike. */
const LONG = 4;

export interface Trait {
  kind:
    | ('empty' | 'size' | 'order' | 'repeated' | 'tie')
    | ('zero' | 'negative' | 'fraction' | 'comparison')
    | ('spaces' | 'case' | 'form' | 'unknown' | 'missing')
    /** It is or holds a named value, or lies on one side of it. */
    | ('named' | 'side')
    | ('optional' | 'value');
  place: string;
  detail?: string | number;
}

/** The values that a design, or the code, treats apart from others. */
export interface Named {
  numbers: number[];
  texts: string[];
}

type Mark = [holds: boolean, kind: Trait['kind'], detail?: Trait['detail']];

export const keyOf = ({ kind, place, detail = '' }: Trait) => `${kind} ${place} ${detail}`;

/** Those of each value, and those of the values that share a place, as the items of a list do. */
export function traitsOf(leaves: Leaf[], named: Named): Trait[] {
  return [...groupBy(leaves, ({ place }) => place)].flatMap(([place, found]) => {
    const values = found.map(({ value }) => value);
    const marks = [...values.flatMap((value) => marksOf(value, named)), ...marksOfSeries(values)];
    return marks.filter(([holds]) => holds).map(([, kind, detail]) => ({ kind, place, detail }));
  });
}

/** How a call's own numbers compare with those at other places, and whether it is given one text twice. */
export function comparisonsOf(own: Leaf[], all: Leaf[]): Trait[] {
  const numbers = (leaves: Leaf[]) => leaves.filter(({ value }) => value.type === 'number');
  const compared = numbers(own).flatMap(({ place, value }) =>
    numbers(all)
      .filter((other) => (own.includes(other) ? other.place > place : other.place !== place))
      .map((other) => ({
        place,
        detail: `${'<=>'[Math.sign(numberOf(value) - numberOf(other.value)) + 1]} ${other.place}`,
      })),
  );
  const texts = own.flatMap(({ place, value }) => (isWhole(place) && value.type === 'string' ? value.text : []));
  if (new Set(texts).size < texts.length) compared.push({ place: '', detail: 'same text' });
  return compared.map((each) => ({ ...each, kind: 'comparison' }));
}

function marksOf(value: Expression, named: Named): Mark[] {
  if (value.type === 'number') return marksOfNumber(Number(value.text), named);
  if (value.type === 'string') return marksOfText(value.text, named);
  const size = 'items' in value ? value.items.length : 'entries' in value ? value.entries.length : undefined;
  if (size === undefined) return [[true, 'value', value.type === 'boolean' ? String(value.value) : value.type]];
  return [size === 0 ? [true, 'empty'] : [true, 'size', Math.min(size, LONG)]];
}

function marksOfNumber(number: number, { numbers }: Named): Mark[] {
  return [
    [number === 0, 'zero'],
    [number < 0, 'negative'],
    [number % 1 !== 0, 'fraction', Math.round(Math.abs(number % 1))],
    [number >= 1, 'size', String(Math.trunc(number)).length],
    ...numbers.map(
      (each): Mark => (number === each ? [true, 'named', each] : [true, 'side', `${number < each ? '<' : '>'}${each}`]),
    ),
  ];
}

function marksOfText(text: string, { texts }: Named): Mark[] {
  if (!text.trim()) return [text ? [true, 'spaces', 'only'] : [true, 'empty']];
  const characters = new Set(text.trim().replace(/\p{L}/gu, 'a').replace(/\p{N}/gu, '0'));
  return [
    [true, 'size', Math.min(split(text).parts.length, LONG)],
    [true, 'form', [...characters].sort().join('')],
    [text.toLowerCase() !== text.toUpperCase(), 'case', text === text.toLowerCase() ? 'lower' : 'capitals'],
    [/^\s|\s$|\s\s/.test(text), 'spaces'],
    [text.toLowerCase().split(/\P{L}/u).includes(UNKNOWN_WORD), 'unknown'],
    ...texts.flatMap((each): Mark[] => [
      [text.includes(each), 'named', each],
      [text.startsWith(each) && !/\p{L}/u.test(each), 'value', `${text === each ? 'only' : 'starts with'} ${each}`],
    ]),
  ];
}

function marksOfSeries(values: Expression[]): Mark[] {
  const all = values.flatMap((each) =>
    each.type === 'string' ? each.text : each.type === 'number' ? numberOf(each) : [],
  );
  if (all.length < 2) return [];
  const distinct = [...new Set(all)];
  // Texts are mostly ranked by their length.
  const sizes = typeof all[0] === 'string' ? distinct.map((each) => String(each).length) : all.map(Number);
  const isShared = (size: number) => sizes.indexOf(size) < sizes.lastIndexOf(size);
  return [
    [all.some((each, at) => each > (all[at - 1] ?? each)), 'order', 'rises'],
    [all.some((each, at) => each < (all[at - 1] ?? each)), 'order', 'falls'],
    [all.length > distinct.length, 'repeated'],
    [all.some((each, at) => at - all.indexOf(each) > 1), 'repeated', 'apart'],
    [isShared(Math.max(...sizes)), 'tie', 'most'],
    [isShared(Math.min(...sizes)), 'tie', 'least'],
  ];
}
