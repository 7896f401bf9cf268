// What decides whether a test, or one of its assertions, runs and counts.

import type { Span } from '../../code/facts.ts';
import { blockEnd, lineEnd, lineStart } from '../../code/syntax/blocks.ts';
import { countBefore, innermost, nested } from '../../code/syntax/collections.ts';
import type { TestCase } from '../../code/tests/test-file.ts';
import { outside, type Reading, within } from './test-reading.ts';
import { closerOf, gistOf, isSign, type Token } from './tokens.ts';

const EXCUSES =
  /^(?:xfail|expectedFailure|importorskip|[sS]kip(?:f|Now|[iI]f|Unless|Test)|runIf|assume(?:True|False|That)|(?:En|Dis)abled(?:If|On|For)\w*|should_panic)$/;
/** These are also a query's or a result's words, so it takes what stands before them to tell. */
const MAY_EXCUSE = /^(?:[sS]kip|fails|failing)$/;
const OF_RUNNER = /(?:\b(?:pytest|unittest|mark|[tb]|ctx|context|this|self|test|it|describe|suite)\.|@|^\s*)$/;
const AMONG_OPTIONS = /^\s*(?:await )?[\w.]*(?:test|it|describe|suite)\((?!.*(?:=>|function))/;
/** The start of a line that speaks only for the group of tests which follows it. */
const HEADS_GROUP = /^\s*(?:[@[]|#\[|(?:test\.)?(?:describe|suite|context)\b)/;
/** What a runner uses although no test names it. */
const ACTS_ON_ALL = /^(?:pytestmark|set_?up|before|TestMain)|\bautouse\b|\bimportorskip\b/i;

const CONDITION = /^(?:if|unless|while|switch|raises|suppress)$/;
const CATCHES = /^(?:catch|except|rescue)$/;

const isWord = (token: Token, pattern: RegExp) => token.kind === 'word' && pattern.test(token.text);

/** Gives the number of words that let a test fail or skip it: its own, its helpers', its group's and its file's. */
export function createExcuseCounter(reading: Reading): (test: TestCase) => number {
  const { text, tokens, cases, imports, declarations } = reading;
  const excuses = tokens.filter((token, at) => isExcuse(token, tokens[at + 1], text));
  const holders = nested(declarations.flatMap(({ name, span, kind }) => (kind === 'type' ? [] : { ...span, name })));
  const shared = outside({ ...reading, tokens: excuses }, [...cases, ...imports.map(({ span }) => span)]);
  const reaches = shared.map(({ start }): ((test: TestCase) => boolean) => {
    const holder = innermost(holders, start);
    if (holder && !ACTS_ON_ALL.test(`${holder.name} ${text.slice(holder.start, holder.end)}`))
      return (test) => within(tokens, test).some(({ text }) => text === holder.name);
    const group = HEADS_GROUP.test(lineBefore(text, start)) ? cases[countBefore(cases, start)]?.suites : [];
    return (test) => group?.every((suite, at) => suite === test.suites[at]) ?? false;
  });
  return (test) => within(excuses, test).length + reaches.filter((holdsFor) => holdsFor(test)).length;
}

const lineBefore = (text: string, offset: number) => text.slice(lineStart(text, offset), offset);

function isExcuse(token: Token, next: Token | undefined, text: string): boolean {
  if (!isWord(token, MAY_EXCUSE)) return isWord(token, EXCUSES);
  return !isSign(next, '=') && (isSign(next, ':') ? AMONG_OPTIONS : OF_RUNNER).test(lineBefore(text, token.start));
}

/** Gives the gist of each condition that an assertion stands under. A `try` that catches is one too. */
export function createConditionFinder(reading: Reading): (assertion: Span) => string[] {
  const { tokens } = reading;
  const conditions = nested(tokens.flatMap((token, at) => conditionAt(reading, token, at) ?? []));
  return ({ start }) => {
    const gists = isSign(tokens[countBefore(tokens, start) - 1], '&', '|', '?') ? ['operator'] : [];
    for (let each = innermost(conditions, start); each; each = each.outer) gists.push(each.gist);
    return gists;
  };
}

/** It holds for its whole line, as Ruby's may come last, and as far as its indentation or its brace. */
function conditionAt({ text, tokens }: Reading, token: Token, at: number): (Span & { gist: string }) | undefined {
  if (!isWord(token, CONDITION) && !isWord(token, /^(?:try|begin)$/)) return undefined;
  const last = countBefore(tokens, lineEnd(text, token.start)) - 1;
  const closer = isSign(tokens[last], '{') ? tokens[closerOf(tokens, last)] : undefined;
  const span = {
    start: lineStart(text, token.start),
    end: Math.max(closer?.start ?? 0, blockEnd(text, token.start).end),
  };
  if (!isWord(token, CONDITION))
    return within(tokens, span).some((each) => isWord(each, CATCHES)) ? { ...span, gist: 'try' } : undefined;
  const headEnd = isSign(tokens[at + 1], '(') ? closerOf(tokens, at + 1) : last;
  return { ...span, gist: gistOf(tokens.slice(at, headEnd + 1)) };
}
