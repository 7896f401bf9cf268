// A method's effect shows only in what is looked at after it.

import { type Expression, namesIn, nodesOf } from '../../design/claims/examples/expression.ts';
import { formatValue } from '../../proof/examples/format.ts';
import { callsName, commandsOf, type Line, type Probe } from '../../proof/examples/probe.ts';
import { nameOf } from './places.ts';
import { literalOf, type Row } from './rows.ts';

const MAX_VIEWS = 3;

/** The ways in which known calls look at an object, other than by these methods. The simplest show the most. */
export function viewsIn(known: Probe[], others: string[]): Expression[] {
  const whole = (each: Expression): Expression => (each.type === 'index' ? whole(each.of) : each);
  const commands = new Set(known.flatMap(commandsOf).map(({ expression }) => nameOf(expression)));
  const views = known
    .flatMap((probe) => probe.slice(1).slice(-1))
    .filter((line) => !others.some((name) => callsName(name, line)) && !commands.has(nameOf(line.expression)))
    .map(({ expression }) => whole(expression))
    .filter(({ type }) => type !== 'name');
  const distinct = new Map(views.map((each) => [JSON.stringify(each), each]));
  return [...distinct.values()].sort((a, b) => nodesOf(a).length - nodesOf(b).length).slice(0, MAX_VIEWS);
}

/** A look at each of these fields of the object that a call is made on. */
export function viewsOfFields(known: Probe[], fields: string[]): Expression[] {
  const variable = known.map(([made]) => made?.binds).find(Boolean);
  return variable ? fields.map((name) => ({ type: 'member', of: { type: 'name', name: variable }, name })) : [];
}

/** A call with a look at its object: on a line after it, or beside it if tests look at its result too. */
export function withView(probe: Probe, view: Expression, hasResult: boolean): Probe | undefined {
  const [setup, last] = [probe.slice(0, -1), probe.at(-1) as Line];
  if (!namesIn(view).some((name) => setup.some(({ binds }) => binds === name))) return undefined;
  return hasResult
    ? [...setup, { expression: { type: 'list', items: [last.expression, view] } }]
    : [...probe, { expression: view }];
}

/** What the code in place gives for the call itself, and for the look after it. */
export function shownBy({ view, results: [own], isBeside }: Row): { result?: Expression; seen?: Expression } {
  const value = literalOf(own);
  if (!view) return { result: value };
  return isBeside && value && 'items' in value ? { result: value.items[0], seen: value.items[1] } : { seen: value };
}

/** `before` is what the same look gives without the call. */
export function showsEffect(row: Row, before: string | undefined): boolean {
  const [earlier, later] = [literalOf(before), shownBy(row).seen].map((each) => each && formatValue(each, 'python'));
  return earlier !== undefined && earlier !== later;
}
