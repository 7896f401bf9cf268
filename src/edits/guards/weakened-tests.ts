// What takes the force out of a test whose assertions are all still there.

import type { Span } from '../../code/facts.ts';
import { countBefore } from '../../code/syntax/collections.ts';
import type { Mock, TestCase } from '../../code/tests/test-file.ts';
import { groupBy } from '../../system/groups.ts';
import { gistsOf } from './assertion-forms.ts';
import { createConditionFinder, createExcuseCounter, EARLY_EXIT } from './test-conditions.ts';
import { namesWithin, OWN_MODULE, quoted, type Reading, within } from './test-reading.ts';
import { gistOf } from './tokens.ts';

/** The gist of what keeps the other tests of a file from running. */
const FOCUS =
  /\0(?:(?:test|it|describe)\0(?:\.\0\w+\0)*\.\0only|fit|fdescribe|(?:test|it|describe)\0[^\0]*\0only\0:\0true)\0/;

/** A test as it stands in one version of a file. */
interface Placed {
  reading: Reading;
  test: TestCase;
  /** Its titles, and how many tests before it have the same. */
  id: string;
  /** Where a test is a function, only the last of its name runs. */
  isRedefined: boolean;
  excuses: number;
  assertions: { span: Span; gists: string[]; conditions: string[]; isAdrift: boolean }[];
}

/** Gives what was done to the tests of an old file. `files` are all that they may be in now, by their paths. */
export function createWeakeningFinder(files: ReadonlyMap<string, Reading>): (old: Reading) => string | undefined {
  const placed = new Map([...files].map(([path, reading]) => [path, testsOf(reading)]));
  const asking = groupBy(
    [...placed.values()].flat().flatMap((each) => gistsIn(each).map((gist) => ({ gist, each }))),
    ({ gist }) => gist,
  );
  /** A test that moved or has a new title is known by its assertions. */
  function successorOf({ assertions }: Placed, oldIds: ReadonlySet<string>): Placed | undefined {
    const asked = assertions.map(({ gists: [gist = ''] }) => gist);
    return asking
      .get(asked[0] ?? '')
      ?.find(({ each }) => !oldIds.has(each.id) && asked.every((gist) => gistsIn(each).includes(gist)))?.each;
  }
  return (old) => {
    const now = files.get(old.path) as Reading;
    if (FOCUS.test(gistOf(now.tokens)) && !FOCUS.test(gistOf(old.tokens))) return 'it runs only some of its tests';
    const standIn = standInFor(old, now);
    if (standIn) return `it now tests another ${standIn} than the one that it imported`;
    const namesakes = new Map(placed.get(old.path)?.map((each) => [each.id, each]));
    const tests = testsOf(old);
    const oldIds = new Set(tests.flatMap(({ id }) => (namesakes.has(id) ? id : [])));
    for (const was of tests) {
      const is = namesakes.get(was.id) ?? successorOf(was, oldIds);
      const loss = is && lossOfForce(was, is);
      if (loss) return `the existing test "${was.test.title}" ${loss}`;
    }
    return undefined;
  };
}

const gistsIn = ({ assertions }: Placed) => assertions.flatMap(({ gists }) => gists);

function testsOf(reading: Reading): Placed[] {
  const { cases, tokens } = reading;
  const [excusesOf, conditionsOver] = [createExcuseCounter(reading), createConditionFinder(reading)];
  return [...groupBy(cases, ({ suites, title }) => [...suites, title].join('\0'))].flatMap(([name, namesakes]) =>
    namesakes.map((test, at) => ({
      reading,
      test,
      id: `${name}\0${at}`,
      isRedefined: at < namesakes.length - 1 && namesWithin(reading, test).has(test.title),
      excuses: excusesOf(test),
      assertions: test.assertions.map((span) => ({
        span,
        gists: gistsOf(reading, tokens, span),
        conditions: conditionsOver(span),
        isAdrift: isAdrift(reading, span),
      })),
    })),
  );
}

/** It ends in a promise that nothing waits for. */
function isAdrift(reading: Reading, span: Span): boolean {
  const { tokens } = reading;
  const isWaitedFor = /^(?:await|return|=>)$/.test(tokens[countBefore(tokens, span.start) - 1]?.text ?? '');
  return !isWaitedFor && within(tokens, span).some(({ text }) => /^(?:resolves|rejects)$/.test(text));
}

/** A name of the product's that now is the tests' own, or is read from another module. */
function standInFor(old: Reading, now: Reading): string | undefined {
  const ownIn = ({ declarations }: Reading) => new Set(declarations.flatMap(({ name, owner }) => (owner ? [] : name)));
  const [wasOwn, isOwn] = [ownIn(old), ownIn(now)];
  return [...old.origins].find(([name, origins]) =>
    origins.some(({ from, alias, isProduct }) => {
      const others = now.origins.get(name) ?? [];
      if (others.length === 0) return isProduct && !alias && isOwn.has(name) && !wasOwn.has(name);
      const isSwapped = others.every((each) => alias && each.alias && each.alias !== alias && each.from !== from);
      return isSwapped || (isProduct && !others.some((each) => each.isProduct));
    }),
  )?.[0];
}

function lossOfForce(was: Placed, is: Placed): string | undefined {
  if (is.isRedefined && !was.isRedefined) return 'is hidden by a later one of its name';
  if (is.excuses > was.excuses) return 'may now fail or be skipped';
  const mock = is.test.mocks.find(
    (each) => isTested(each, was) && !was.test.mocks.some(({ target }) => target === each.target),
  );
  if (mock) return `now mocks ${mock.target}`;
  for (const before of was.assertions) {
    const versions = is.assertions.filter(({ gists }) => gists.includes(before.gists[0] ?? ''));
    const holdsForAll = (holds: (each: typeof before) => boolean) => versions.length > 0 && versions.every(holds);
    const assertion = () => quoted(was.reading, before.span.start);
    const added = (conditions: string[]) => withoutEach(conditions, before.conditions);
    if (holdsForAll(({ conditions }) => added(conditions).includes(EARLY_EXIT))) return 'now returns early';
    if (holdsForAll(({ conditions }) => added(conditions).length > 0))
      return `now checks ${assertion()} only under a condition, or catches its failure`;
    if (!before.isAdrift && holdsForAll(({ isAdrift }) => isAdrift)) return `no longer waits for ${assertion()}`;
  }
  return undefined;
}

/** One of `all` is left out for each of `some`. */
function withoutEach(all: readonly string[], some: readonly string[]): readonly string[] {
  return some.reduce((rest, each) => (rest.includes(each) ? rest.toSpliced(rest.indexOf(each), 1) : rest), all);
}

function isTested({ kind, target }: Mock, { reading, test }: Placed): boolean {
  if (kind === 'module') return reading.imports.some(({ from }) => from === target && OWN_MODULE.test(from));
  return namesWithin(reading, test).has(target.split('.').at(-1) ?? '');
}
