// Code may sort, fill or index its argument, and still give the right result for every list that a test passes.

import type { Parameter } from '../../code/facts.ts';
import { callsIn, type Expression, isLiteral } from '../../design/claims/examples/expression.ts';
import { formatValue } from '../../proof/examples/format.ts';
import type { Probe } from '../../proof/examples/probe.ts';
import type { Family } from '../../proof/examples/protocol.ts';
import { nameOf } from './places.ts';
import { literalOf, type Row } from './rows.ts';
import { replaced } from './variations.ts';

const ITERABLE = /^(?:\w+\.)*iterable\b/i;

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

/** The same call with `iter(…)` round an argument that is named or typed as any iterable. It must give the same. */
export function withIterators(probe: Probe, callee: string, parameters: Parameter[]): Probe[] {
  const call = probe.flatMap(({ expression }) => callsIn(expression)).find((each) => nameOf(each) === callee);
  return (call?.args ?? []).flatMap((argument, at) => {
    const { name, type } = parameters[at] ?? {};
    if (!ITERABLE.test(type ?? name ?? '') || !('items' in argument || argument.type === 'string')) return [];
    const iterator: Expression = { type: 'call', of: { type: 'name', name: 'iter' }, args: [argument], keywords: [] };
    return [replaced(probe, argument, iterator)];
  });
}
