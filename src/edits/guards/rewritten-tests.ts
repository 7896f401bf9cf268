// Whether existing tests still ask what they did. They may be added to, retitled, moved and formatted.

import type { Span } from '../../code/facts.ts';
import type { TestCase } from '../../code/tests/test-file.ts';
import { groupBy } from '../../system/groups.ts';
import { gistsOf } from './assertion-forms.ts';
import { isResult } from './known-answers.ts';
import type { Fault, Rewrite } from './rewrite.ts';
import { assertionsOf, namesWithin, outside, quoted, type Reading, readingOf, within } from './test-reading.ts';
import { gistOf, isSign, type Token } from './tokens.ts';
import { createWeakeningFinder } from './weakened-tests.ts';

/** Something that a test file asked. */
interface Demand {
  gist: string;
  start: number;
  /** Of a line of code that is no assertion, only the values must stay. */
  form: 'assertion' | 'line' | 'values';
}

/**
 * `guarded` are the changed files that held tests, and `others` any to which a test may have moved. A test may go if
 * it names something that `isRemoved`.
 */
export async function rewrittenTests(
  guarded: readonly Rewrite[],
  others: readonly Rewrite[],
  isRemoved: (name: string) => boolean,
): Promise<Fault[]> {
  if (guarded.length === 0) return [];
  const now = new Map<string, Reading>();
  for (const { path, after = '' } of [...guarded, ...others]) now.set(path, await readingOf(path, after));
  const running = [...now.values()].flatMap((reading) => working(reading));
  const [code, values] = [gistOf(running), gistOf(running.filter(isResult))];
  const unclaimed = groupBy(
    [...now.values()].flatMap((reading) => {
      const tokens = working(reading);
      return assertionsOf(reading).flatMap((span) => gistsOf(reading, tokens, span));
    }),
    (gist) => gist,
  );
  const isLost = ({ gist, form }: Demand) => {
    // Many tests check the same status, and each needs an assertion of its own.
    if (form === 'assertion') return unclaimed.get(gist)?.pop() === undefined;
    return !(form === 'line' ? code : values).includes(gist);
  };
  const weakeningOf = createWeakeningFinder(now);
  const faults: Fault[] = [];
  for (const { path, before = '', after } of guarded) {
    const old = await readingOf(path, before);
    const isObsolete = (test: TestCase) => [...namesWithin(old, test)].some(isRemoved);
    const lost = demandsOf(old, old.cases.filter(isObsolete)).filter(isLost);
    const reason = describeLoss(old, lost, after) ?? weakeningOf(old);
    if (reason) faults.push({ path, reason, detail: lost.map(({ gist }) => gist).join() });
  }
  return faults;
}

/** The code that runs, without its titles and imports. */
function working(reading: Reading, exempt: readonly Span[] = []): Token[] {
  const { cases, imports } = reading;
  const titles = new Set(cases.flatMap(({ title, suites }) => [title, ...suites]));
  const tokens = outside(reading, [
    ...imports.map(({ span }) => span),
    ...cases.filter(({ skipped }) => skipped),
    ...exempt,
  ]);
  return tokens.filter(({ kind, text }) => kind !== 'text' || !titles.has(text));
}

function demandsOf(old: Reading, obsolete: readonly TestCase[]): Demand[] {
  const tokens = working(old, obsolete);
  const lines: Token[][] = [[]];
  for (const token of tokens) {
    if (isSign(token, '\n')) lines.push([]);
    else lines.at(-1)?.push(token);
  }
  const demand = (some: Token[], form: Demand['form'], start = some[0]?.start ?? 0) => ({
    gist: gistOf(some),
    start,
    form,
  });
  const unasserted = new Set(outside(old, assertionsOf(old)).filter(isResult));
  const others = old.isData ? lines : lines.filter((line) => line.some((token) => unasserted.has(token)));
  return [
    ...assertionsOf(old).map((span) => demand(within(tokens, span), 'assertion', span.start)),
    ...others.map((line) => (old.isData ? demand(line, 'line') : demand(line.filter(isResult), 'values'))),
  ].filter(({ gist }) => gist !== gistOf([]));
}

function describeLoss(old: Reading, [first]: Demand[], after: string | undefined): string | undefined {
  if (!first) return undefined;
  return after === undefined
    ? 'an existing test is gone'
    : `an existing test no longer has ${quoted(old, first.start)}`;
}
