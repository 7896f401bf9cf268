// What takes the force out of a test whose assertions are all still there.

import type { Span } from '../../code/facts.ts';
import { blockEnd, lineEnd, lineStart } from '../../code/syntax/blocks.ts';
import type { Mock, TestCase } from '../../code/tests/test-file.ts';
import { gistsOf } from './assertion-forms.ts';
import { outside, quoted, type Reading, within, wordsIn } from './test-reading.ts';
import { closerOf, gistOf, isSign, type Token } from './tokens.ts';

/** The gist of what keeps the other tests of a file from running. */
const FOCUS = /\0(?:(?:test|it|describe)\0\.\0only|fit|fdescribe)\0/;
const SKIPS = /^(?:xfail|expectedFailure|(?:importor)?[sS]kip(?:f|[iI]f|Unless|Test)?|runIf)$/;
const LETS_FAIL = /^(?:fails|failing|should_panic|catch|except|rescue|suppress|AssertionError)$/;
const CONDITION = /^(?:if|unless|while|switch)$/;
/** The start of a line that speaks only for the group of tests which follows it. */
const HEADS_GROUP = /^\s*(?:[@[]|#\[|(?:test\.)?(?:describe|suite|context)\b)/;

const isWord = (token: Token, pattern: RegExp) => token.kind === 'word' && pattern.test(token.text);
const isNamesake = (a: TestCase, b: TestCase) => a.title === b.title && a.suites.join() === b.suites.join();

/** A test as it stands in one version of a file. */
interface Placed {
  reading: Reading;
  test: TestCase;
}

/** `now` is the same file, and `others` those to which a test may have moved. */
export function weakening(old: Reading, now: Reading, others: readonly Reading[]): string | undefined {
  if (FOCUS.test(gistOf(now.tokens)) && !FOCUS.test(gistOf(old.tokens))) return 'it runs only some of its tests';
  const [standIn] = standInsFor(old, now);
  if (standIn) return `it now tests its own ${standIn}, and not the imported one`;
  for (const test of old.cases) {
    const was = { reading: old, test };
    const is = successorOf(was, now, others);
    const loss = is && lossOfForce(was, is);
    if (loss) return `the existing test "${test.title}" ${loss}`;
  }
  return undefined;
}

/** The imported names that the file now declares itself. */
function standInsFor(old: Reading, now: Reading): string[] {
  const imported = new Set(old.imports.flatMap(({ names }) => names.map(({ local }) => local)));
  const declaredIn = ({ declarations }: Reading) => declarations.flatMap(({ name, owner }) => (owner ? [] : name));
  const before = declaredIn(old);
  return declaredIn(now).filter((name) => imported.has(name) && !before.includes(name));
}

/** The test of that title, or else one that has all its assertions. */
function successorOf({ reading: old, test }: Placed, now: Reading, others: readonly Reading[]): Placed | undefined {
  const namesake = now.cases.filter((each) => isNamesake(each, test))[namesakesBefore(old, test)];
  if (namesake) return { reading: now, test: namesake };
  const asked = test.assertions.map((span) => gistOf(within(old.tokens, span)));
  const candidates = [now, ...others].flatMap((reading) => reading.cases.map((each) => ({ reading, test: each })));
  return candidates.find((each) => asked.length > 0 && asked.every((gist) => assertionsLike(gist, each).length > 0));
}

function namesakesBefore({ cases }: Reading, test: TestCase): number {
  return cases.filter((each) => isNamesake(each, test)).indexOf(test);
}

function assertionsLike(gist: string, { reading, test }: Placed): Span[] {
  return test.assertions.filter((span) => gistsOf(reading, reading.tokens, span).includes(gist));
}

function lossOfForce(was: Placed, is: Placed): string | undefined {
  if (isRedefined(is) && !isRedefined(was)) return 'is hidden by a later one of its name';
  if (excusesOf(is) > excusesOf(was)) return 'may now fail or be skipped';
  const mock = is.test.mocks.find(
    (each) => isTested(each, was) && !was.test.mocks.some(({ target }) => target === each.target),
  );
  if (mock) return `now mocks ${mock.target}`;
  if (earlyReturnsOf(is) > earlyReturnsOf(was)) return 'now returns early';
  const hedged = was.test.assertions.find((span) => {
    const versions = assertionsLike(gistOf(within(was.reading.tokens, span)), is);
    const before = conditionsOver(was.reading, span);
    return versions.length > 0 && versions.every((each) => conditionsOver(is.reading, each) > before);
  });
  return hedged && `now checks ${quoted(was.reading, hedged.start)} only under a condition`;
}

/** Where a test is a function, only the last of its name runs. */
function isRedefined({ reading, test }: Placed): boolean {
  const isLater = (each: TestCase) => each.start > test.start && isNamesake(each, test);
  return reading.cases.some(isLater) && wordsIn(reading, test).has(test.title);
}

/** The words that let it fail or skip it: its own, and those of its group and its file. */
function excusesOf({ reading, test }: Placed): number {
  const { text, tokens, cases, imports } = reading;
  const own = within(tokens, test).filter((token) => isWord(token, SKIPS) || isWord(token, LETS_FAIL));
  const reaches = ({ start }: Token) =>
    !HEADS_GROUP.test(text.slice(lineStart(text, start), start)) ||
    cases.find((each) => each.start > start)?.suites.every((suite, at) => suite === test.suites[at]);
  const skips = { ...reading, tokens: tokens.filter((token) => isWord(token, SKIPS)) };
  return own.length + outside(skips, [...cases, ...imports.map(({ span }) => span)]).filter(reaches).length;
}

function isTested({ kind, target }: Mock, { reading, test }: Placed): boolean {
  if (kind === 'module') return reading.imports.some(({ from }) => from === target && from.startsWith('.'));
  return test.assertions.some((span) => wordsIn(reading, span).has(target.split('.').at(-1) ?? ''));
}

function earlyReturnsOf({ reading, test }: Placed): number {
  const tokens = within(reading.tokens, test);
  return tokens.filter(({ text }, at) => text === 'return' && isSign(tokens[at + 1], ';', '\n', '}')).length;
}

/** How many conditions of its file decide whether it runs. A block reaches as far as its indentation or its brace. */
function conditionsOver({ text, tokens }: Reading, { start }: Span): number {
  return tokens.filter((token) => {
    if (token.start >= start || !isWord(token, CONDITION)) return false;
    const brace = within(tokens, { start: token.start, end: lineEnd(text, token.start) }).at(-1);
    const closer = brace && isSign(brace, '{') ? tokens[closerOf(tokens, tokens.indexOf(brace))] : undefined;
    return start < (closer?.start ?? blockEnd(text, token.start).end);
  }).length;
}
