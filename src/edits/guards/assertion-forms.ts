// What an assertion asks, however it is written.

import type { Span } from '../../code/facts.ts';
import { type Reading, within } from './test-reading.ts';
import { closerOf, gistOf, isSign, type Token } from './tokens.ts';

/** Not a matcher or a mock's check, whose last argument is always expected. */
const TAKES_MESSAGE = /^(?:await |self\.)?(?:assert[\w.]*!?|expect)\(/;

/** Its gist, and the one that it had if its last argument is a message which has been added since. */
export function gistsOf({ text }: Reading, tokens: readonly Token[], span: Span): string[] {
  const all = within(tokens, span);
  const open = TAKES_MESSAGE.test(text.slice(span.start, span.end)) ? all.findIndex((each) => isSign(each, '(')) : -1;
  const close = open < 0 ? all.length : closerOf(all, open);
  for (let at = open + 1; at < close; at++) {
    if (isSign(all[at], '(', '[', '{')) at = closerOf(all, at);
    else if (isSign(all[at], ',') && isMessage(all.slice(at + 1, close)))
      return [gistOf(all), gistOf(all.toSpliced(at, close - at))];
  }
  return [gistOf(all)];
}

/** One text, with any prefix or `msg=`. */
function isMessage(tokens: Token[]): boolean {
  const told = tokens.filter((token) => !isSign(token, '\n', ',', '='));
  return told.at(-1)?.kind === 'text' && told.slice(0, -1).every(({ text }) => /^(?:msg|message|f)$/.test(text));
}
