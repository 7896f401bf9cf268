// Compares as `toEqual` and `==` do, with a tolerance for floats. Undefined means that it cannot be told.

import type { Family, ObjectValue, Value } from './protocol.ts';

export type Answer = boolean | undefined;

export interface Comparison {
  family: Family;
  tolerance?: number | 'digits';
  /** The design speaks of rounding, so that 3.14 is not short for a longer number. */
  isRounded?: boolean;
  /** Prose may mean an iterator's items by a list, but a doctest or an assertion would fail. */
  isCode?: boolean;
}

type NumberValue = Value & { type: 'number' };
type Entries = [Value, Value][];

const RELATIVE_TOLERANCE = 1e-9;
const NEAR_ZERO = 1e-12;
const INTEGER = /^-?\d+$/;
/** Nobody writes out a number of this many digits, and with `ENOUGH_DIGITS` they have said what it is. */
const LONG_DIGITS = 10;
const ENOUGH_DIGITS = 6;

export function compare(wanted: Value, got: Value, how: Comparison): Answer {
  if (wanted.type === 'ellipsis') return true;
  if (got.type === 'ellipsis') return undefined;
  if (got.type === 'object') return compareObject(wanted, got, how);
  switch (wanted.type) {
    case 'number':
      return got.type === 'number' || got.type === 'bigint' ? compareNumbers(wanted, got.text, how) : false;
    case 'string':
    case 'bytes':
      return got.type === wanted.type && compareTexts(wanted.text, got.text);
    case 'list':
    case 'tuple':
      // JavaScript has no tuples.
      return (
        got.type === (how.family === 'python' ? wanted.type : 'list') &&
        'items' in got &&
        !(how.isCode && got.isLazy && !wanted.isLazy) &&
        compareItems(wanted.items, got.items, how)
      );
    case 'set':
      return got.type === 'set' && compareEntries(asKeys(wanted.items), asKeys(got.items), how);
    case 'record':
    case 'map':
      if (!('entries' in got)) return false;
      return got.type === wanted.type
        ? compareEntries(wanted.entries, got.entries, how)
        : compareEntries(wanted.entries, got.entries, how) && undefined;
    case 'object':
      return false;
    default:
      return JSON.stringify(Object.entries(wanted).sort()) === JSON.stringify(Object.entries(got).sort());
  }
}

/** `'eyJhb...'` may be a string that was cut short. */
function compareTexts(wanted: string, got: string): Answer {
  if (wanted === got || wanted === got.normalize()) return true;
  const isCut = /\.{3}|…/.test(wanted) && !/\.{3}|…/.test(got) && matchesWithGaps(wanted, got);
  return isCut ? undefined : false;
}

/** Whether a text is `pattern`, in which `...` stands for anything. */
export function matchesWithGaps(pattern: string, text: string): boolean {
  const [first = '', ...parts] = pattern.split(/\.{3}|…/);
  const last = parts.pop();
  if (last === undefined) return first === text;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of parts) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at >= 0 && text.slice(at).endsWith(last);
}

function compareNumbers(
  { text, isCut }: NumberValue,
  gotText: string,
  { tolerance, isRounded, family }: Comparison,
): Answer {
  const [wanted, got] = [Number(text), Number(gotText)];
  if (!Number.isFinite(wanted) || !Number.isFinite(got)) return Object.is(wanted, got);
  const distance = Math.abs(wanted - got);
  if (typeof tolerance === 'number') return distance <= tolerance;
  const [, decimals = '', exponent = '0'] = /(?:\.(\d+))?(?:e([-+]?\d+))?$/i.exec(text) ?? [];
  const lastDigit = 10 ** (Number(exponent) - decimals.length);
  if (tolerance === 'digits' || isCut)
    return distance < lastDigit || (distance < Math.abs(wanted) / 20 ? undefined : false);
  if (family === 'python' && INTEGER.test(text) && INTEGER.test(gotText)) return BigInt(text) === BigInt(gotText);
  if (Number.isInteger(wanted) && Number.isInteger(got) && Math.abs(wanted) < 2 ** 53) return wanted === got;
  if (
    distance <=
    (wanted === 0
      ? NEAR_ZERO
      : Math.min(RELATIVE_TOLERANCE * Math.abs(wanted), Math.max(1e-6, 1e-14 * Math.abs(wanted))))
  )
    return true;
  const mayBeShortened = decimals !== '' && !isRounded && digitsOf(gotText) >= LONG_DIGITS && distance < lastDigit;
  if (!mayBeShortened) return false;
  return digitsOf(text) >= ENOUGH_DIGITS && decimals.length > 2 ? true : undefined;
}

function digitsOf(number: string): number {
  return number.replace(/e.*|\D/gi, '').replace(/^0+/, '').length;
}

function compareItems(wanted: Value[], got: Value[], how: Comparison): Answer {
  const pairwise = (some: Value[], others: Value[]) =>
    all(some.map((each, at) => compare(each, others[at] as Value, how)));
  if (got.at(-1)?.type === 'ellipsis') return pairwise(wanted.slice(0, got.length), got) && undefined;
  const gap = wanted.findIndex(({ type }) => type === 'ellipsis');
  if (gap < 0) return wanted.length === got.length && pairwise(wanted, got);
  const [head, tail] = [
    wanted.slice(0, gap),
    wanted.slice(wanted.findLastIndex(({ type }) => type === 'ellipsis') + 1),
  ];
  if (head.length + tail.length > got.length) return false;
  const ends = all([pairwise(head, got), pairwise(tail, got.slice(got.length - tail.length))]);
  // `[...]` says nothing, and what lies between two gaps is not compared.
  const isWhole = head.length + tail.length === wanted.length - 1 && wanted.length > 1;
  return isWhole ? ends : ends && undefined;
}

function compareEntries(wanted: Entries, got: Entries, how: Comparison): Answer {
  const isGap = ([key]: Entries[number]) => key.type === 'ellipsis';
  const isSet = ([, value]: Entries[number]) => value.type !== 'undefined';
  const [asked, rest] = [wanted.filter((each) => !isGap(each) && isSet(each)), got.filter(isSet)];
  if (got.some(isGap)) return undefined;
  const answers = asked.map(([key, value]) => {
    const at = rest.findIndex(([other]) => compare(keyFor(key, other), other, how));
    const [found] = at < 0 ? [] : rest.splice(at, 1);
    return found ? compare(value, found[1], how) : false;
  });
  if (!wanted.some(isGap)) return rest.length === 0 && all(answers);
  return asked.length > 0 ? all(answers) : undefined;

  /** JavaScript's `{ 1: 'a' }` has a string for a key. */
  function keyFor(key: Value, other: Value): Value {
    const isCoerced = how.family === 'javascript' && key.type === 'number' && other.type === 'string';
    return isCoerced ? { type: 'string', text: key.text } : key;
  }
}

function compareObject(wanted: Value, got: ObjectValue, how: Comparison): Answer {
  if (wanted.type === 'object') {
    if (wanted.class !== got.class) return false;
    const hasFields = wanted.entries.length + got.entries.length > 0;
    if (hasFields) return compareEntries(wanted.entries, got.entries, how);
    // What an object keeps to itself cannot be compared.
    return wanted.texts.length > 0 ? wanted.texts[0] === got.texts[0] : undefined;
  }
  // A date, a decimal or a member of an enum is often written as the text or the number that it stands for.
  if (wanted.type === 'string')
    return got.texts.includes(wanted.text) || (got.class === 'Date' && isSameDay(wanted.text, got));
  if (wanted.type === 'number') {
    const number = got.texts.find((text) => text.trim() !== '' && !Number.isNaN(Number(text)));
    return number !== undefined && compareNumbers(wanted, number, how);
  }
  if (wanted.type !== 'record') return mayYield(wanted, got) ? undefined : false;
  // Getters and private fields are not among the entries, and no dict equals an object.
  const keys = new Set(wanted.entries.map(([key]) => JSON.stringify(key)));
  const named = got.entries.filter(([key]) => keys.has(JSON.stringify(key)));
  if (named.length === keys.size && compareEntries(wanted.entries, named, how) === false) return false;
  return (how.family === 'javascript' && compareEntries(wanted.entries, got.entries, how)) || undefined;
}

/** An object may be a lazy form of the list that is wanted, but a function is not. */
function mayYield({ type }: Value, got: ObjectValue): boolean {
  return (type === 'list' || type === 'tuple') && !/^function$/i.test(got.class);
}

/** A text without a zone may mean either. */
function isSameDay(text: string, date: ObjectValue): Answer {
  const distance = Math.abs(Date.parse(text) - Date.parse(date.texts[0] ?? ''));
  return distance === 0 || (distance >= 15 * 3_600_000 ? false : undefined);
}

function asKeys(items: Value[]): Entries {
  return items.map((item) => [item, { type: 'null' }]);
}

function all(answers: Answer[]): Answer {
  if (answers.includes(false)) return false;
  return answers.includes(undefined) ? undefined : true;
}
