// Values like a known one.

import {
  argumentsOf,
  callsIn,
  type Expression,
  type Items,
  mapParts,
  nodesOf,
} from '../../design/claims/examples/expression.ts';
import type { Probe } from '../../proof/examples/probe.ts';
import { type NamedEdge, sentencesOn } from './edges.ts';

export const UNKNOWN_TEXT = 'other';
const MAX_QUOTED = 4;
const LAST_WORD = /\p{L}{2,40}(?=\P{L}*$)/u;
/** A value that the design names, such as "owner". */
const QUOTED_WORD = /(?<![\w([])(["'])(\p{L}[\w-]{1,20})\1/gu;
/** A mark that the design quotes, such as `#`. */
const QUOTED = /(?<![\w`'"])[`'"]+([^\w\s`'"()[\]{}]{1,3})[`'"]/g;

/** What further values are taken from. */
export interface Sources {
  /** What the design says about the function. */
  words: string;
  /** The values of its own call, and then those of the others. Much code goes wrong where two values are equal. */
  beside: Expression[];
  elsewhere: Expression[];
  /** Those that the design or the code compares with. */
  numbers: number[];
  takesNegatives: boolean;
}

/** All that a call's lines pass, with what is in it. */
export function valuesIn(probe: Probe): Expression[] {
  return probe.flatMap(({ expression }) => callsIn(expression).flatMap(argumentsOf).flatMap(nodesOf));
}

/** NaN for anything else, so that no comparison holds. */
export function numberOf(value: Expression | undefined): number {
  return value?.type === 'number' ? Number(value.text) : Number.NaN;
}

export function numbersIn(values: Expression[]): number[] {
  return values.flatMap((each) => (each.type === 'number' ? Number(each.text) : []));
}

export function textsIn(values: Expression[]): string[] {
  return values.flatMap((each) => (each.type === 'string' ? each.text : []));
}

export function othersLike(value: Expression, sources: Sources): Expression[] {
  const isAkin = (each: Expression) => each.type === value.type && each !== value;
  const seen = [...sources.beside.filter(isAkin).slice(0, 5), ...sources.elsewhere.filter(isAkin).slice(0, 3)];
  const isNamed = (edge: NamedEdge) => sentencesOn(edge, sources.words).length > 0;
  switch (value.type) {
    case 'boolean':
      return [{ type: 'boolean', value: !value.value }];
    case 'number':
      return [...numbersNear(Number(value.text), sources).map((each) => ({ ...value, text: String(each) })), ...seen];
    case 'string':
      return [...textsLike(value.text, sources).map((text) => ({ ...value, text })), ...seen];
    case 'list': {
      const { items } = value;
      const [first, rest] = [items.slice(0, 1), items.slice(1)];
      const joined = seen.flatMap((each) => ('items' in each ? [[...items, ...each.items]] : []));
      const lists = [[], first, rest, items.toReversed(), [...items, ...first], [...rest, ...first], ...joined];
      const tied = isNamed('tie') ? [withTwins(value)] : [];
      return [...lists.map((each) => ({ ...value, items: each })), ...tied, ...seen];
    }
    case 'record': {
      const { entries } = value;
      const partial = isNamed('unknown') && entries.length > 1 ? [entries.slice(1)] : [];
      const records = [entries.toReversed(), ...partial, ...(isNamed('empty') ? [[]] : [])];
      return [...records.map((each) => ({ ...value, entries: each })), ...seen];
    }
    default:
      return [];
  }
}

/** The list, and then its items again with their texts spelt backwards: as long and as large, but not the same. */
export function withTwins(list: Items<Expression>): Expression {
  const twin = (value: Expression): Expression =>
    value.type === 'string' ? { ...value, text: [...value.text].reverse().join('') } : mapParts(value, twin);
  return { ...list, items: [...list.items, ...list.items.slice(0, 3).map(twin)] };
}

function numbersNear(number: number, { numbers, beside, takesNegatives }: Sources): number[] {
  const near = [number + 1, number - 1, 0, 1, number * 2 + 1, number * 10, -1];
  const above = numbersIn(beside)
    .slice(0, 3)
    .map((each) => each + 1);
  return [...near, ...numbers.flatMap((each) => [each, each - 1, each + 1]), ...above]
    .map((each) => Number(each.toPrecision(12)))
    .filter((each) => each !== number && (each >= 0 || takesNegatives));
}

function textsLike(text: string, { words }: Sources): string[] {
  const [separator = ' '] = /(?<=[\p{L}\p{N}])[^\p{L}\p{N}]+(?=[\p{L}\p{N}])/u.exec(text) ?? [];
  const parts = text.split(separator);
  const [first = ''] = parts;
  const gapped = sentencesOn('empty', words).length > 0 ? [parts.toSpliced(1, 0, '')] : [];
  // Where numbers stand between the separators, they make a fixed form, as in a time or a score.
  const resized = /^\d+$/.test(first)
    ? []
    : [first, ...[[first, ...parts], [...parts, first], ...gapped].map((each) => each.join(separator))];
  const marks = [...words.matchAll(QUOTED)].map(([, mark = '']) => mark);
  return [
    '',
    text.toUpperCase(),
    text.toLowerCase(),
    text.replace(/\d+/, (digits) => String(Number(digits) + 1).padStart(digits.length, '0')),
    ...(parts.length > 1 ? [parts.toReversed().join(separator), ...resized] : []),
    ...[...words.matchAll(QUOTED_WORD)].slice(0, MAX_QUOTED).map(([, , word = '']) => word),
    ...marks.flatMap((mark) => [`${mark}${text}`, `${text}${mark}${first}`, mark]),
    ...(/space|blank|trim|strip/i.test(words) ? [` ${text} `, '  ', text.replace(' ', '  ')] : []),
    /^[\p{L} ]+$/u.test(text) ? UNKNOWN_TEXT : text.replace(LAST_WORD, UNKNOWN_TEXT),
  ].filter((each) => each !== text);
}
