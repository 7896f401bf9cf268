// The calls that differ from a given one in one value or one line.

import { type Call, callsIn, type Expression, mapParts } from '../../design/claims/examples/expression.ts';
import { parseExpression } from '../../design/claims/examples/parse-expression.ts';
import { commandsOf, type Line, type Probe } from '../../proof/examples/probe.ts';
import { isKey, isPart, type Leaf, leavesOfLine, nameOf } from './places.ts';
import { type Named, UNKNOWN_WORD } from './traits.ts';
import { othersLike, type Sources, twinOf } from './values.ts';

const MAX_COMMANDS = 6;

export interface Stock extends Pick<Sources, 'callee' | 'named' | 'lists' | 'speaksOf'> {
  /** The values of the known calls, by place. */
  known: Map<string, Leaf[]>;
  /** The lines of the known calls that are there for their effect. */
  commands: Line[];
  /** The callee is one of those. */
  hasEffect?: boolean;
  allowsNull(place: string): boolean;
}

/** Its last line stays a call of the same function. */
export function variationsOf(given: Probe, stock: Stock): Probe[] {
  const probe = given.map((line) => ({ ...line, expression: copyOf(line.expression) }));
  return [
    ...withOtherLines(withVariable(probe), stock),
    ...withNextArgument(probe, stock),
    ...withOtherValues(probe, stock),
  ];
}

function withOtherLines(probe: Probe, { commands, hasEffect }: Stock): Probe[] {
  const [setup, last] = [probe.slice(0, -1), probe.at(-1) as Line];
  if (setup.length === 0) return [];
  const [made, done] = [setup.filter(({ binds }) => binds), commandsOf(probe)];
  const receiver = receiverOf(last);
  const further = [
    ...done,
    ...(receiver?.type === 'name' ? commands.slice(0, MAX_COMMANDS).map((line) => madeOn(receiver.name, line)) : []),
    ...(hasEffect ? [last] : []),
    ...done.slice(-1).map(({ expression }) => ({ expression: twinOf(expression) })),
  ];
  const setups = [
    made,
    [...made, ...done.toReversed()],
    ...done.map((line) => setup.filter((each) => each !== line)),
    ...further.map((line) => [...setup, line]),
  ];
  return setups.map((lines) => [...lines, last]);
}

/** What a method is called on, or a field is read from. */
function receiverOf({ expression }: Line): Expression | undefined {
  const member = expression.type === 'call' ? expression.of : expression;
  return member.type === 'member' ? member.of : undefined;
}

export function madeOn(name: string, line: Line): Line {
  const receiver = receiverOf(line);
  return (receiver && replaced([line], receiver, { type: 'name', name })[0]) ?? line;
}

/** `new Cart().total()` in two lines, so that others fit between them. */
function withVariable(probe: Probe): Probe {
  const receiver = probe.length === 1 ? receiverOf(probe[0] as Line) : undefined;
  if (receiver?.type !== 'call' || !/^[A-Z]/.test(nameOf(receiver))) return probe;
  const binds = `my${nameOf(receiver)}`;
  return [{ binds, expression: receiver }, madeOn(binds, probe[0] as Line)];
}

/** With an optional argument that it leaves out. */
function withNextArgument(probe: Probe, { callee, named }: Stock): Probe[] {
  const call = callsIn((probe.at(-1) as Line).expression).find((each) => nameOf(each) === callee.name);
  if (!call) return [];
  const { args, keywords } = call;
  const next = callee.parameters[args.length];
  const isLeftOut = next?.optional && !keywords.some(([name]) => name === next.name);
  const calls = (isLeftOut ? valuesInPlaceOf(parseExpression(next.default ?? ''), args[0], named) : []).map(
    (value): Call =>
      next?.isNamed ? { ...call, keywords: [...keywords, [next.name, value]] } : { ...call, args: [...args, value] },
  );
  return calls.map((each) => replaced(probe, call, each));
}

/** Values for a parameter that are likely to matter where its default did not. */
function valuesInPlaceOf(usual: Expression | undefined, first: Expression | undefined, { texts }: Named): Expression[] {
  if (usual?.type === 'boolean') return [{ ...usual, value: !usual.value }];
  if (usual?.type === 'number') return [{ ...usual, text: usual.text === '2' ? '3' : '2' }];
  if (usual?.type === 'string')
    return [...texts.filter((text) => text !== usual.text), UNKNOWN_WORD].map((text) => ({ ...usual, text }));
  return usual && 'items' in usual && first ? [{ type: 'list', items: [first] }] : [];
}

function withOtherValues(probe: Probe, stock: Stock): Probe[] {
  const { callee, known } = stock;
  const leaves = probe.toReversed().flatMap((line) => leavesOfLine(line, callee));
  return leaves
    .filter(({ place }) => !isPart(place) && !isKey(place))
    .flatMap((leaf) => {
      const elsewhere = known.get(leaf.place)?.map(({ value }) => value) ?? [];
      const beside = leaves.filter((each) => each !== leaf).map(({ value }) => value);
      const nulls: Expression[] = stock.allowsNull(leaf.place) ? [{ type: 'null' }] : [];
      return [...nulls, ...othersLike(leaf, { ...stock, elsewhere, beside })].map((other) =>
        replaced(probe, leaf.value, other),
      );
    });
}

export function replaced(probe: Probe, old: Expression, by: Expression): Probe {
  const within = (each: Expression): Expression => (each === old ? by : mapParts(each, within));
  return probe.map((line) => ({ ...line, expression: within(line.expression) }));
}

/** So that no value stands in two places, and each can be replaced alone. */
function copyOf(expression: Expression): Expression {
  return { ...mapParts(expression, copyOf) };
}
