// What decides whether a test, or one of its assertions, runs and counts.

import type { Span } from '../../code/facts.ts';
import { blockEnd, lineEnd, lineStart } from '../../code/syntax/blocks.ts';
import { countBefore, innermost, nested } from '../../code/syntax/collections.ts';
import type { TestCase } from '../../code/tests/test-file.ts';
import { assertionsOf, outside, type Reading, within } from './test-reading.ts';
import { closerOf, gistOf, isSign, type Token } from './tokens.ts';

const EXCUSES =
  /^(?:xfail|expectedFailure|importorskip|[sS]kip(?:f|Now|[iI]f|Unless|Test)|runIf|assume(?:True|False|That)|(?:En|Dis)abled(?:If|On|For)\w*|should_panic)$/;
/** These are also a query's or a result's words, so it takes what stands before them to tell. */
const MAY_EXCUSE = /^(?:[sS]kip|fixme|fails|failing)$/;
const OF_RUNNER = /(?:\b(?:pytest|unittest|mark|[tb]|ctx|context|this|self|test|it|describe|suite)\.|@|^\s*)$/;
/** The gist of a test or a group up to its options. */
const BEFORE_OPTION = /\0(?:test|it|describe|suite)\0[^\0]*\0(?:\w+\0:\0[^\0]*\0)*$/;
const OPTION_DISTANCE = 24;
/** The start of a statement that speaks only for the group of tests which follows it. */
const HEADS_GROUP = /^(?:[@[]|#\[|(?:test\.)?(?:describe|suite|context|class)\b)/;
/** What a runner uses although no test names it. */
const ACTS_ON_ALL =
  /^(?:pytestmark|set_?up_?(?:method|class|module|function)?|TestMain) |\bautouse=True|^\w+ .*= *\w*\.?importorskip/i;

export const EARLY_EXIT = 'return';
const CONDITION = /^(?:if|unless|while|switch|raises|suppress)$/;
const CATCHES = /^(?:catch|except|rescue)$/;

const isWord = (token: Token, pattern: RegExp) => token.kind === 'word' && pattern.test(token.text);

/** Gives the number of words that let a test fail or skip it: its own, its helpers', its group's and its file's. */
export function createExcuseCounter(reading: Reading): (test: TestCase) => number {
  const { text, tokens, cases, imports, declarations } = reading;
  const excuses = tokens.filter((token, at) => isExcuse(reading, token, at));
  const holders = nested(declarations.flatMap(({ name, span, kind }) => (kind === 'type' ? [] : { ...span, name })));
  const shared = outside({ ...reading, tokens: excuses }, [...cases, ...imports.map(({ span }) => span)]);
  const reaches = shared.map(({ start }): ((test: TestCase) => boolean) => {
    const holder = innermost(holders, start);
    if (holder && !ACTS_ON_ALL.test(`${holder.name} ${text.slice(holder.start, holder.end)}`))
      return (test) => within(tokens, test).some(({ text }) => text === holder.name);
    const group = HEADS_GROUP.test(outermostLine(text, start)) ? cases[countBefore(cases, start)]?.suites : [];
    return (test) => group?.every((suite, at) => suite === test.suites[at]) ?? false;
  });
  return (test) => within(excuses, test).length + reaches.filter((holdsFor) => holdsFor(test)).length;
}

/** The line at the left margin that `offset` stands on or under. */
function outermostLine(text: string, offset: number): string {
  let start = lineStart(text, offset);
  while (start > 0 && /\s/.test(text[start] ?? '')) start = lineStart(text, start - 1);
  return text.slice(start, lineEnd(text, start));
}

function isExcuse({ text, tokens }: Reading, token: Token, at: number): boolean {
  if (!isWord(token, MAY_EXCUSE)) return isWord(token, EXCUSES);
  const next = tokens[at + 1];
  if (isSign(next, ':')) return BEFORE_OPTION.test(gistOf(tokens.slice(Math.max(0, at - OPTION_DISTANCE), at)));
  const before = text.slice(lineStart(text, token.start), token.start);
  return !isSign(next, '=', ',', '}') && (OF_RUNNER.test(before) || (isSign(next, '(') && !before.endsWith('.')));
}

type Condition = Span & { gist: string };

/** Gives the gist of each condition that an assertion stands under. What catches its failure is one, and so is an exit before it. */
export function createConditionFinder(reading: Reading): (assertion: Span) => string[] {
  const { text, tokens } = reading;
  const functions = nested(reading.functions);
  const exits = tokens.flatMap((token) => {
    if (!isWord(token, /^(?:return|continue)$/)) return [];
    const [start, end] = [blockEnd(text, token.start).end, innermost(functions, token.start)?.end ?? text.length];
    return start < end ? { start, end, gist: EARLY_EXIT } : [];
  });
  const unasserted = new Set(outside(reading, assertionsOf(reading)));
  const blocks = tokens.flatMap((token, at) => {
    if (isWord(token, CONDITION) && (unasserted.has(token) || token.text === 'raises'))
      return conditionAt(reading, token, at);
    return catcherAt(reading, token, at) ?? [];
  });
  // An exit reaches out of the block that it stands in, so the two do not nest.
  const kinds = [blocks, exits].map((each: Condition[]) => nested(each.sort((a, b) => a.start - b.start)));
  return ({ start }) => {
    const gists = isSign(tokens[countBefore(tokens, start) - 1], '&', '|', '?') ? ['operator'] : [];
    for (const kind of kinds) for (let each = innermost(kind, start); each; each = each.outer) gists.push(each.gist);
    return gists;
  };
}

function conditionAt(reading: Reading, token: Token, at: number): Condition {
  const { text, tokens } = reading;
  const end = isSign(tokens[at + 1], '(')
    ? closerOf(tokens, at + 1) + 1
    : countBefore(tokens, lineEnd(text, token.start));
  return { ...blockAt(reading, token), gist: gistOf(tokens.slice(at, end).filter((each) => !isSign(each, ':'))) };
}

function catcherAt(reading: Reading, token: Token, at: number): Condition | undefined {
  if (!isWord(token, /^(?:try|begin|then)$/)) return undefined;
  const { tokens } = reading;
  const closer = token.text === 'then' ? closerOf(tokens, at + 1) : undefined;
  const span = closer ? { start: token.start, end: tokens[closer]?.start ?? 0 } : blockAt(reading, token);
  const near = closer ? tokens.slice(closer, closer + 4) : within(tokens, span);
  return near.some((each) => isWord(each, CATCHES)) ? { ...span, gist: 'catch' } : undefined;
}

/** Its whole line, as Ruby's condition may come last, and on as far as its indentation or its brace. */
function blockAt({ text, tokens }: Reading, { start }: Token): Span {
  const last = countBefore(tokens, lineEnd(text, start)) - 1;
  const closer = isSign(tokens[last], '{') ? tokens[closerOf(tokens, last)] : undefined;
  return { start: lineStart(text, start), end: Math.max(closer?.start ?? 0, blockEnd(text, start).end) };
}
