// Code that sorts or fills its argument gives the right result too, so no test of results tells it from code that copies.

import { type Expression, isLiteral } from '../../design/claims/examples/expression.ts';
import { formatValue } from '../../proof/examples/format.ts';
import type { Probe } from '../../proof/examples/probe.ts';
import type { Family } from '../../proof/examples/protocol.ts';
import { literalOf, type Row } from './rows.ts';

/** For each list or record that a call passes, the lines that name it and then give `[the result, that argument]`. */
export function looksAtArguments([line, more]: Probe, parameters: string[]): Probe[] {
  const call = line?.expression;
  if (more || call?.type !== 'call') return [];
  return call.args.flatMap((argument, at): Probe[] => {
    const name = parameters[at] ?? '';
    if (!/^\w+$/.test(name) || !('items' in argument || 'entries' in argument) || !isLiteral(argument)) return [];
    const variable: Expression = { type: 'name', name };
    const items = [{ ...call, args: call.args.with(at, variable) }, variable];
    return [[{ binds: name, expression: argument }, { expression: { type: 'list', items } }]];
  });
}

/** What such lines would give if the call left its argument as it was. */
export function ifUnchanged({ probe: [made], results: [own] }: Row, family: Family): string | undefined {
  const pair = literalOf(own);
  return made && pair?.type === 'list'
    ? formatValue({ ...pair, items: pair.items.with(1, made.expression) }, family)
    : undefined;
}
