import type { Located, Span } from '../facts.ts';

export type { Located };

/** Stands in a text for a part that is computed. */
export const UNKNOWN = holeFor('?');

/** How a name is written inside a text. */
export function holeFor(name: string): string {
  return `\${${name}}`;
}

/** A string or symbol, or a sum of them. A name inside it is written `${name}`. */
export interface Text extends Located {
  kind: 'text';
  text: string;
}

/** `a.b.c`, however the language joins it, without `this` or `$`. Keywords such as `false` are names too. */
export interface Name extends Located {
  kind: 'name';
  name: string;
}

/** A call, `new`, macro, annotation or attribute. */
export interface Call extends Located {
  kind: 'call';
  name: string;
  readonly receiver: Expression | undefined;
  /** The arguments that go by position. */
  readonly args: Expression[];
  /** The arguments that go by name, and the entries of any table of options among the others. */
  readonly options: Map<string, Expression>;
  /** Ruby's block. */
  readonly block: Located | undefined;
}

export interface List extends Located {
  kind: 'list';
  items: Expression[];
}

export interface Table extends Located {
  kind: 'table';
  entries: Map<string, Expression>;
}

export interface Opaque extends Located {
  kind: 'function' | 'other';
}

/** What wiring is written with, in the same terms for every language. */
export type Expression = Text | Name | Call | List | Table | Opaque;

export function textOf(expression: Expression | undefined): string | undefined {
  return expression?.kind === 'text' ? expression.text : undefined;
}

export function nameOf(expression: Expression | undefined): string {
  return expression?.kind === 'name' ? expression.name : '';
}

/** Whether an option is given, and not as `false` or nothing. */
export function isOn(option: Expression | undefined): boolean {
  return option !== undefined && !isOff(option);
}

/** For an option that is on unless it is given so. */
export function isOff(option: Expression | undefined): boolean {
  return /^(?:false|None|nil|null|undefined)$/i.test(nameOf(option));
}

/** The items of a list; anything else is a list of itself. */
export function itemsOf(expression: Expression | undefined): Expression[] {
  if (expression?.kind === 'list') return expression.items;
  return expression ? [expression] : [];
}

export function textsOf(expression: Expression | undefined): string[] {
  return itemsOf(expression).flatMap((item) => textOf(item) ?? []);
}

export function entriesOf(expression: Expression | undefined): Map<string, Expression> {
  return expression?.kind === 'table' ? expression.entries : new Map();
}

/** The first of these named arguments that is given, or else the first by position. */
export function argumentOf(call: Call | undefined, ...names: string[]): Expression | undefined {
  const positional = call?.args[0]?.kind === 'table' ? undefined : call?.args[0];
  return names.map((name) => call?.options.get(name)).find(Boolean) ?? positional;
}

/** The calls of `a.b().c()`, from the first to the last. */
export function chainOf(expression: Expression | undefined): Call[] {
  const calls = [];
  for (let link = expression; link?.kind === 'call'; link = link.receiver) calls.push(link);
  return calls.reverse();
}

export function isWithin(inner: Span, outer: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
