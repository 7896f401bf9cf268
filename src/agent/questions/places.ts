// The values in a call or a result, each at a place that has the same name from one call to the next.

import type { Parameter } from '../../code/facts.ts';
import type { Call, Expression } from '../../design/claims/examples/expression.ts';
import type { Line } from '../../proof/examples/probe.ts';

/** Not the mark that a word starts with, as in `@ann`. */
const SEPARATOR = /(?<=[\p{L}\p{N}])(?: ?[,;=:|/+.\n_-] ?| )/u;

export interface Leaf {
  /** Such as `total(items).*.price`. A text's parts are at its place and `~`, and a table's keys at `.#`. */
  place: string;
  value: Expression;
}

/** The function that the calls are about. */
export interface Callee {
  name: string;
  parameters: Parameter[];
  /** The words of the design. A key that is none of them is data, as a name in a table of marks is. */
  fields: ReadonlySet<string>;
}

export function leavesOfLine({ expression }: Line, callee: Callee): Leaf[] {
  const earlier = 'of' in expression ? leavesOfLine({ expression: expression.of }, callee) : [];
  if (expression.type !== 'call') return earlier;
  const name = nameOf(expression);
  const given = labelled(expression, name === callee.name ? callee.parameters : []);
  return [...earlier, ...given.flatMap(([label, value]) => leavesOf(value, `${name}(${label})`, callee))];
}

function labelled({ args, keywords }: Call, parameters: Parameter[]): [label: string, Expression][] {
  return [...args.map((value, at): [string, Expression] => [parameters[at]?.name || String(at), value]), ...keywords];
}

export function leavesOf(value: Expression, place: string, callee: Callee): Leaf[] {
  const within = (part: Expression, step: string) => leavesOf(part, `${place}.${step}`, callee);
  if (value.type === 'call')
    return [{ place, value }, ...labelled(value, []).flatMap(([label, part]) => within(part, label))];
  if ('items' in value) {
    const inner = value.items.flatMap((item, at) => within(item, value.type === 'tuple' ? String(at) : '*'));
    return [{ place, value }, ...inner];
  }
  if ('entries' in value) {
    const inner = value.entries.flatMap(([key, part]) =>
      isField(key, callee) ? within(part, key.text) : [...within(key, '#'), ...within(part, '*')],
    );
    return [{ place, value }, ...inner];
  }
  const parts = value.type === 'string' ? split(value.text).parts : [];
  const asLeaf = (text: string): Leaf => ({
    place: `${place}~`,
    value: { type: /^\d+$/.test(text) ? 'number' : 'string', text },
  });
  return [{ place, value }, ...(parts.length > 1 ? parts.map(asLeaf) : [])];
}

export function isField(key: Expression, { fields }: Callee): key is Expression & { text: string } {
  return 'text' in key && /^[a-z]/.test(key.text) && fields.has(key.text);
}

/** Whether it is a whole argument, or else the object that is called. */
export function isWhole(place: string): boolean {
  return place === '' || place.endsWith(')');
}

export function isInField(place: string): boolean {
  return /\.\w+~?$/.test(place);
}

export function isPart(place: string): boolean {
  return place.endsWith('~');
}

export function isKey(place: string): boolean {
  return place.endsWith('.#');
}

/** A text as a list, such as the words of a name or the numbers of a date. */
export function split(text: string): { parts: string[]; separator: string } {
  const [separator = ' '] = SEPARATOR.exec(text) ?? [];
  return { parts: text.trim().split(separator), separator };
}

/** What a call calls, or what a look-up looks at. */
export function nameOf(expression: Expression): string {
  if ('name' in expression) return expression.name;
  return 'of' in expression ? nameOf(expression.of) : '';
}

/** NaN for anything else, so that no comparison holds. */
export function numberOf(value: Expression | undefined): number {
  return value?.type === 'number' ? Number(value.text) : Number.NaN;
}
