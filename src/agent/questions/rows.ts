import { parseExpected } from '../../design/claims/examples/expected.ts';
import { type Expression, mapParts } from '../../design/claims/examples/expression.ts';
import { formatValue } from '../../proof/examples/format.ts';
import { groupBy } from '../../system/groups.ts';
import type { Input } from './inputs.ts';

/** One call, with the result of each sample that gave one. The code in place is the first, and always has one. */
export interface Row extends Input {
  parent?: Row;
  call: string;
  results: (string | undefined)[];
  /** A test or an example makes it. */
  isTested?: boolean;
  /** That, or the design's words give the result that the code does. */
  isSettled?: boolean;
  /** What it looks at after the call, and whether the call changes that. */
  view?: string;
  showsEffect?: boolean;
  /** The lines that take that look without the call. */
  lookBefore?: string;
  /** It gives `[the result, the look]`. */
  isBeside?: boolean;
  /** Its last line is there for its effect, so that it matters only whether it throws. */
  isCommand?: boolean;
  /** It shows nothing of what the call did. */
  isMute?: boolean;
  /** Another result to offer, such as an argument as it was. */
  proposed?: string;
}

/** In code, and in a result. */
export const THROWS = /\b(?:throw|raise)\b/;
export const THROWN = /^(?:throws|raises)\b/;
/** What code gives by accident. A design that means one of these names it. */
const ACCIDENT =
  /^(?:throws|raises) ((?:Type|Reference|Name|UnboundLocal|Attribute|Index|Key|ZeroDivision|Recursion)Error)$|\b(NaN|nan|Infinity|inf)\b/;
const SIGNIFICANT_DIGITS = 9;

export function isAccident(result: string, design: string): boolean {
  if (result === 'undefined') return /\bnull\b/.test(design) && !design.includes(result);
  const [, error, value] = ACCIDENT.exec(result) ?? [];
  const name = error ?? value;
  return name !== undefined && !design.includes(name);
}

/** Whether a result, if there is one, is that of the code in place, as far as an example could tell. */
export function isAlike({ results: [own = ''], isCommand }: Row, result: string | undefined): boolean {
  if (result === undefined || (isCommand && !THROWN.test(own) && !THROWN.test(result))) return true;
  return result === own || keyOf(result) === keyOf(own);
}

/** Each result once: the first, and then those that come most often. */
export function byVotes(results: (string | undefined)[]): string[] {
  const given = results.filter((result) => result !== undefined);
  const [first = [], ...others] = groupBy(given, keyOf).values();
  return [first, ...others.sort((a, b) => b.length - a.length)].flatMap((alike) => alike.slice(0, 1));
}

/** Undefined for an error. */
export function literalOf(result = ''): Expression | undefined {
  const expected = parseExpected(result);
  return expected.kind === 'value' ? expected.value : undefined;
}

function keyOf(result: string): string {
  const value = literalOf(result);
  return value ? formatValue(plain(value), 'javascript') : result;
}

function plain(value: Expression): Expression {
  if (value.type === 'number') {
    const number = Number(value.text);
    return {
      ...value,
      text: String(Number.isInteger(number) ? number : Number(number.toPrecision(SIGNIFICANT_DIGITS))),
    };
  }
  const inner = mapParts(value, plain);
  const byText = (a: unknown, b: unknown) => JSON.stringify(a).localeCompare(JSON.stringify(b));
  if (inner.type === 'record') return { ...inner, entries: inner.entries.toSorted(byText) };
  return inner.type === 'set' ? { ...inner, items: inner.items.toSorted(byText) } : inner;
}
