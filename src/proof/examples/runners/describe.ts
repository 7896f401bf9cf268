import { types } from 'node:util';
import type { Value } from '../protocol.ts';

const MAX_DEPTH = 20;
const MAX_PARTS = 10_000;
const MAX_TEXT = 100_000;
const CUT: Value = { type: 'ellipsis' };

/** A value as plain data, within bounds. */
export function describe(whole: unknown): Value {
  let parts = 0;

  function each<Part, Described>(all: Iterable<Part>, of: (part: Part) => Described, cut: Described): Described[] {
    const described: Described[] = [];
    for (const part of all) {
      if (++parts > MAX_PARTS) return [...described, cut];
      described.push(of(part));
    }
    return described;
  }

  function describeAt(value: unknown, depth: number): Value {
    if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return describePrimitive(value);
    if (depth > MAX_DEPTH) return CUT;
    const inner = (part: unknown) => describeAt(part, depth + 1);
    const items = (all: Iterable<unknown>) => each(all, inner, CUT);
    const entries = (all: Iterable<[unknown, unknown]>) =>
      each<[unknown, unknown], [Value, Value]>(all, ([key, part]) => [inner(key), inner(part)], [CUT, CUT]);
    if (Array.isArray(value)) return { type: 'list', items: items(value) };
    if (isIterator(value)) return { type: 'list', items: items(value), isLazy: true };
    if (types.isSet(value)) return { type: 'set', items: items(value) };
    if (types.isMap(value)) return { type: 'map', entries: entries(value) };
    if (types.isRegExp(value)) return { type: 'regexp', text: value.source, flags: value.flags };
    const fields = entries(Object.entries(value));
    const name = Object.getPrototypeOf(value)?.constructor?.name;
    if (!name || name === 'Object') return { type: 'record', entries: fields };
    return { type: 'object', class: name, entries: fields, texts: textsOf(value) };
  }

  return describeAt(whole, 0);
}

function describePrimitive(value: unknown): Value {
  if (typeof value === 'string') return value.length > MAX_TEXT ? CUT : { type: 'string', text: value };
  if (typeof value === 'boolean') return { type: 'boolean', value };
  if (typeof value === 'number') return { type: 'number', text: String(value) };
  if (typeof value === 'bigint') return { type: 'bigint', text: String(value) };
  if (typeof value === 'symbol') return { type: 'object', class: 'Symbol', entries: [], texts: [value.toString()] };
  return { type: value === null ? 'null' : 'undefined' };
}

function isIterator(value: object): value is Iterable<unknown> {
  return Symbol.iterator in value && typeof Reflect.get(value, 'next') === 'function';
}

function textsOf(value: object): string[] {
  if (types.isDate(value)) return [value.toJSON() ?? 'Invalid Date'];
  return typeof value === 'function' || value.toString === Object.prototype.toString
    ? []
    : [String(value).slice(0, MAX_TEXT)];
}
