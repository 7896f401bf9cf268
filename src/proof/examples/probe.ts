import type { ExampleClaim } from '../../design/claims/examples/claim.ts';
import { matchAt } from '../../design/claims/examples/expected.ts';
import { type Expression, nodesOf } from '../../design/claims/examples/expression.ts';
import { IDENTIFIER, readExpression } from '../../design/claims/examples/parse-expression.ts';
import { formatValue } from './format.ts';
import type { Family } from './protocol.ts';

export interface Line {
  binds?: string;
  expression: Expression;
}

/** An example without a result: its last line is the call, and those before it make the object that it is called on. */
export type Probe = Line[];

const BINDING = new RegExp(
  String.raw`\s*(?:(?:(?:const|let|var) +)?(${IDENTIFIER})(?:: [^=\n]+)? *= *(?![=>]))?`,
  'uy',
);
const LINE_END = /[ \t]*(?:;\s*|\n\s*|$)/y;

/** Undefined when the text is more than calls with literal arguments. */
export function parseProbe(text: string): Probe | undefined {
  const probe: Probe = [];
  for (let at = 0; at < text.length; ) {
    const [start = '', binds] = matchAt(BINDING, text, at) ?? [];
    const read = readExpression(text, at + start.length);
    const end = read && matchAt(LINE_END, text, read.end);
    if (!end) return undefined;
    probe.push({ binds, expression: read.expression });
    at = read.end + end[0].length;
  }
  return probe.length > 0 ? probe : undefined;
}

export function formatLine({ binds, expression }: Line, family: Family): string {
  const keyword = family === 'python' ? '' : 'const ';
  return (binds ? `${keyword}${binds} = ` : '') + formatValue(expression, family);
}

export function formatProbe(probe: Probe, family: Family): string {
  return probe.map((line) => formatLine(line, family)).join('; ');
}

export function callsName(name: string, { expression }: Line): boolean {
  return nodesOf(expression).some((node) => 'name' in node && node.name === name);
}

/** The lines before the last that are there for their effect. */
export function commandsOf(probe: Probe): Line[] {
  return probe.slice(0, -1).filter(({ binds }) => !binds);
}

/** Without the lines after its last call of this function, if it makes one. */
export function untilCallOf(name: string, probe: Probe): Probe {
  const at = probe.findLastIndex((line) => callsName(name, line));
  return at < 0 ? probe : [...probe.slice(0, at), { expression: (probe[at] as Line).expression }];
}

/** Whether an example makes this call, however each of them is spelt. No line is reached after one that throws. */
export function isExampleOf({ setup, call, expected }: ExampleClaim, whole: Probe): boolean {
  const lines = [...setup, { expression: call }];
  const last = whole[setup.length]?.expression;
  const probe = expected.kind === 'throws' && last ? [...whole.slice(0, setup.length), { expression: last }] : whole;
  const isReadable = (line: Partial<Line>): line is Line => line.expression !== undefined;
  return lines.every(isReadable) && formatProbe(lines as Probe, 'python') === formatProbe(probe, 'python');
}
