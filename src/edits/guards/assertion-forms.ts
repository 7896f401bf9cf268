// What an assertion asks, however it is written.

import type { Span } from '../../code/facts.ts';
import { type Reading, within } from './test-reading.ts';
import { closerOf, gistOf, isSign, type Token } from './tokens.ts';

/** Not `expect(…)` or a mock's check, whose last argument is always expected. */
const TAKES_MESSAGE = /^(?:self\.)?assert[\w.]*\(/;

/** Its gist, and the one that it had if its last text is a message which has been added since. */
export function gistsOf({ text }: Reading, tokens: readonly Token[], span: Span): string[] {
  const all = within(tokens, span);
  const open = all.findIndex((token) => isSign(token, '('));
  const isOneCall = TAKES_MESSAGE.test(text.slice(span.start, span.end)) && closerOf(all, open) === all.length - 1;
  const told = isOneCall ? all.slice(0, -1) : all;
  const last = told.findLastIndex((token) => !isSign(token, '\n', ','));
  const hasMessage = told[last]?.kind === 'text' && isSign(told.slice(0, last).findLast(isOnLine), ',');
  return [gistOf(all), ...(hasMessage ? [gistOf(told.slice(0, last))] : [])];
}

const isOnLine = (token: Token) => !isSign(token, '\n');
