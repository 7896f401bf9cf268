// Where all samples forget the same case, none disagrees. A test that the model writes for that case may.

import { isConcrete, readExpected } from '../../design/claims/examples/expected.ts';
import { type Expression, namesIn } from '../../design/claims/examples/expression.ts';
import { readExpression } from '../../design/claims/examples/parse-expression.ts';
import { formatValue } from '../../proof/examples/format.ts';
import type { Family } from '../../proof/examples/protocol.ts';
import { escapePattern } from '../../system/patterns.ts';
import { isAlike, literalOf, type Row } from './rows.ts';

/** A design has words for these, and not literals. */
const WORDED_RESULT = /^(?:''|""|\[\]|\{\}|null|None|true|True|false|False)$/;

export interface ProposedTest {
  call: string;
  /** Left out unless the design names it. A small model copies a result well, and works one out badly. */
  result?: string;
}

export function testOpening(name: string, family: Family): string {
  return family === 'python' ? `assert ${name}` : `assert.deepEqual(${name}`;
}

/** Undefined unless the reply calls the function with literals. */
export function readProposedTest(
  reply: string,
  name: string,
  clause: string,
  family: Family,
): ProposedTest | undefined {
  const at = reply.search(new RegExp(`\\b${escapePattern(name)}\\(`));
  const call = at < 0 ? undefined : readExpression(reply, at);
  if (!call || namesIn(call.expression).some((each) => each !== name)) return undefined;
  const [between] = /^\s*(?:,|===?|is\b)\s*/.exec(reply.slice(call.end)) ?? [];
  const expected = between === undefined ? undefined : readExpected(reply, call.end + between.length)?.expected;
  const value = expected?.kind === 'value' && isConcrete(expected) ? expected.value : undefined;
  const result = value && formatValue(value, family);
  const isNamed = value && result && (WORDED_RESULT.test(result) || isWrittenIn(clause, value));
  return { call: formatValue(call.expression, family), result: isNamed ? result : undefined };
}

/** Whether the code and the model's test both give a result that the clause spells out. Yes or no may be either way round. */
export function givesStatedResult(row: Row, result: string | undefined, clause: string): boolean {
  const value = literalOf(result);
  if (!result || !value || !isAlike(row, result)) return false;
  return value.type === 'null' ? clause.includes(result) : result !== "''" && isWrittenIn(clause, value);
}

function isWrittenIn(clause: string, value: Expression): boolean {
  const isLiteral = value.type === 'number' || value.type === 'string';
  return isLiteral && new RegExp(`(?<!\\w)${escapePattern(value.text)}(?!\\w)`).test(clause);
}
