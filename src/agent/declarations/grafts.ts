// A small model often gets a special case right in one sample, and the main case in another.

import { bodyOf, headOf, indent, indentAt, splitBlocks } from '../../code/syntax/blocks.ts';
import { type Lexicon, withoutComments } from '../../code/syntax/lexicon.ts';

const ALTERNATIVE = /\n(\})?\s*(?:else|elif)\b[\s\S]*/;
const LEAVES = /\b(?:return|throw|raise)\b.*(?:\n\})?$/;
const DOCSTRING = /^r?["']/;

/** A function with the special case that `donor` starts with, put first. Undefined if there is none, or it has it. */
export function withCaseOf(donor: string, code: string, lexicon: Lexicon): string | undefined {
  const special = firstStatementOf(donor, lexicon).replace(ALTERNATIVE, (_, close) => (close ? '\n}' : ''));
  const first = headOf(firstStatementOf(code, lexicon));
  const at = withoutComments(code, lexicon).indexOf(first, code.indexOf('\n'));
  if (!/^if\b/.test(special) || !LEAVES.test(special) || !first || at < 0 || code.includes(headOf(special)))
    return undefined;
  const margin = indentAt(code, at);
  return `${code.slice(0, at)}${indent(special, margin).trimStart()}\n${margin}${code.slice(at)}`;
}

function firstStatementOf(code: string, lexicon: Lexicon): string {
  const statements = splitBlocks(bodyOf(withoutComments(code, lexicon).trim()));
  return statements.find((each) => !DOCSTRING.test(each)) ?? '';
}
