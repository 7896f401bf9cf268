// Values like a known one.

import { type Expression, mapParts } from '../../design/claims/examples/expression.ts';
import { type Callee, isField, isInField, isWhole, type Leaf, numberOf, split } from './places.ts';
import { type Named, type Trait, UNKNOWN_WORD } from './traits.ts';

const MAX_BORROWED = 4;
const MAX_TWINS = 3;
const NEIGHBOURS = 2;
/** Not one between digits, which belongs to a fixed form such as `4ft2`. */
const LAST_WORD = /\p{L}{2,40}(?=\P{L}*$)(?!(?<=\d\p{L}+)\d)/u;

/** What further values are taken from. */
export interface Sources {
  callee: Callee;
  named: Named;
  /** The project's own tables of texts. */
  lists: string[][];
  /** Whether the design has a rule for such values. */
  speaksOf(kind: Trait['kind']): boolean;
  /** The values at the same place in known calls, and those at other places in this one. */
  elsewhere: Expression[];
  beside: Expression[];
}

export function othersLike(
  { place, value }: Leaf,
  { callee, named, lists, speaksOf, ...sources }: Sources,
): Expression[] {
  const akin = (values: Expression[]) => values.filter(({ type }) => type === value.type).slice(0, MAX_BORROWED);
  const [elsewhere, beside] = [akin(sources.elsewhere), akin(sources.beside)];
  switch (value.type) {
    case 'boolean':
      return [{ ...value, value: !value.value }];
    case 'number': {
      const numbers = numbersNear(numberOf(value), [...named.numbers, ...beside.map(numberOf)]);
      return [...numbers.map((each) => ({ ...value, text: String(each) })), ...elsewhere];
    }
    case 'string': {
      const borrowed = elsewhere.flatMap((each) => ('text' in each ? split(each.text).parts : []));
      // A field takes the design's words only if it holds one, as a status does and a name does not.
      const takesWords = !isInField(place) || elsewhere.some((each) => 'text' in each && callee.fields.has(each.text));
      const list = lists.find((each) => [value, ...elsewhere].every((one) => 'text' in one && each.includes(one.text)));
      const texts = list
        ? textsOfTable(value.text, list, speaksOf)
        : [
            ...textsLike(value.text, takesWords ? named.texts : []),
            ...withOtherParts(value.text, borrowed, isWhole(place)),
          ];
      return [...texts.map((text) => ({ ...value, text })), ...elsewhere, ...beside];
    }
    case 'list':
    case 'set': {
      const { items } = value;
      const others = listsLike(
        items,
        elsewhere.flatMap((each) => ('items' in each ? each.items : [])),
      );
      others.push([...items, ...items.slice(0, speaksOf('tie') ? MAX_TWINS : 1).map(twinOf)]);
      return [...others.map((each) => ({ ...value, items: each })), ...elsewhere];
    }
    case 'record': {
      const { entries } = value;
      const others = entries.some(([key]) => isField(key, callee)) ? [] : [[], entries.slice(1), entries.toReversed()];
      return [...others.map((each) => ({ ...value, entries: each })), ...elsewhere];
    }
    default:
      return elsewhere;
  }
}

function listsLike<Item>(items: Item[], borrowed: Item[]): Item[][] {
  const [first, rest] = [items.slice(0, 1), items.slice(1)];
  const longer = borrowed.slice(0, MAX_BORROWED).flatMap((item) => [items.concat([item]), [item].concat(items)]);
  return [[], first, rest, items.toReversed(), [...rest, ...first], [...items, ...first], ...longer];
}

/** With a word of each text spelt backwards: as long and as large, but not the same. */
export function twinOf(value: Expression): Expression {
  if (value.type !== 'string') return mapParts(value, twinOf);
  return { ...value, text: value.text.replace(LAST_WORD, (word) => [...word].reverse().join('')) };
}

function numbersNear(number: number, others: number[]): number[] {
  const around = [number, ...others].flatMap((each) => [each, each + 1, each - 1]);
  const halves = number % 1 === 0 ? [] : [Math.trunc(number) + 0.5, Math.trunc(number) + 0.7];
  // Tests favour round numbers, which hide how code rounds.
  const uneven = [number * 2 + 1, Math.round(number * 1.37)];
  return [...around, ...halves, 0, 1, -1, ...uneven, number * 10].map((each) => Number(each.toPrecision(12)));
}

/** Code goes wrong at a table's ends and between neighbours. An answer for a word that the design does not mean would bend it. */
function textsOfTable(text: string, table: string[], speaksOf: Sources['speaksOf']): string[] {
  const at = table.indexOf(text);
  const strangers = { unknown: UNKNOWN_WORD, case: text.toUpperCase(), spaces: ` ${text} ` };
  return [
    ...table.filter((_, each) => each === 0 || each === table.length - 1 || Math.abs(each - at) <= NEIGHBOURS),
    ...(['unknown', 'case', 'spaces'] as const).filter(speaksOf).map((kind) => strangers[kind]),
  ];
}

function textsLike(text: string, quoted: string[]): string[] {
  const renumbered = [...text.matchAll(/\d+/g)].flatMap(({ 0: digits, index }) =>
    [Number(digits) + 1, Math.max(0, Number(digits) - 1)].map(
      (each) => text.slice(0, index) + String(each).padStart(digits.length, '0') + text.slice(index + digits.length),
    ),
  );
  return [
    ...['', '  ', ` ${text} `, text.toUpperCase(), text.toLowerCase()],
    ...renumbered,
    ...quoted.flatMap((each) =>
      /^\p{L}/u.test(each) ? each : [each, each + text, text + each + split(text).parts[0]],
    ),
    text.replace(LAST_WORD, UNKNOWN_WORD),
  ];
}

/** Numbers make a fixed form, as in a score, and so does any text inside another value. */
function withOtherParts(text: string, borrowed: string[], isArgument: boolean): string[] {
  const { parts, separator } = split(text);
  if (parts.length === 1) return isArgument && /^\w{3,}$/.test(text) ? [text.slice(0, -1), text + text.at(-1)] : [];
  const numbers = parts.filter((part) => /^\d+$/.test(part));
  if (numbers.length > 0) return numbers.length === parts.length ? [parts.toReversed().join(separator)] : [];
  const lists = isArgument ? [...listsLike(parts, borrowed), parts.toSpliced(1, 0, '')] : [];
  return lists.map((each) => each.join(separator));
}
