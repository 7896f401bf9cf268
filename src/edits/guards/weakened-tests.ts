// What takes the force out of a test whose assertions are all still there.

import type { Span } from '../../code/facts.ts';
import { countBefore } from '../../code/syntax/collections.ts';
import type { Mock, TestCase } from '../../code/tests/test-file.ts';
import { groupBy } from '../../system/groups.ts';
import { gistsOf } from './assertion-forms.ts';
import { createConditionFinder, createExcuseCounter } from './test-conditions.ts';
import { quoted, type Reading, within, wordsIn } from './test-reading.ts';
import { gistOf, isSign } from './tokens.ts';

/** The gist of what keeps the other tests of a file from running. */
const FOCUS = /\0(?:(?:test|it|describe)\0(?:\.\0\w+\0)*\.\0only|fit|fdescribe)\0/;
const NOTHING = /^(?:None|nil|null|undefined)$/;

/** A test as it stands in one version of a file. */
interface Placed {
  reading: Reading;
  test: TestCase;
  /** Its titles, and how many tests before it have the same. */
  id: string;
  /** Where a test is a function, only the last of its name runs. */
  isRedefined: boolean;
  excuses: number;
  assertions: { span: Span; gists: string[]; conditions: string[]; isAwaited: boolean }[];
}

/** Gives what was done to the tests of an old file. `files` are all that they may be in now, by their paths. */
export function createWeakeningFinder(files: ReadonlyMap<string, Reading>): (old: Reading) => string | undefined {
  const placed = new Map([...files].map(([path, reading]) => [path, testsOf(reading)]));
  const asking = groupBy(
    [...placed.values()].flat().flatMap((each) => gistsIn(each).map((gist) => ({ gist, each }))),
    ({ gist }) => gist,
  );
  /** A test that moved or has a new title is known by its assertions. */
  function successorOf({ assertions }: Placed): Placed | undefined {
    const asked = assertions.map(({ gists: [gist = ''] }) => gist);
    return asking.get(asked[0] ?? '')?.find(({ each }) => asked.every((gist) => gistsIn(each).includes(gist)))?.each;
  }
  return (old) => {
    const now = files.get(old.path) as Reading;
    if (FOCUS.test(gistOf(now.tokens)) && !FOCUS.test(gistOf(old.tokens))) return 'it runs only some of its tests';
    const standIn = standInFor(old, now);
    if (standIn) return `it now tests another ${standIn} than the one that it imported`;
    const namesakes = new Map(placed.get(old.path)?.map((each) => [each.id, each]));
    for (const was of testsOf(old)) {
      const is = namesakes.get(was.id) ?? successorOf(was);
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
      isRedefined: at < namesakes.length - 1 && wordsIn(reading, test).has(test.title),
      excuses: excusesOf(test),
      assertions: test.assertions.map((span) => ({
        span,
        gists: gistsOf(reading, tokens, span),
        conditions: conditionsOver(span),
        isAwaited: /^(?:await|return)$/.test(tokens[countBefore(tokens, span.start) - 1]?.text ?? ''),
      })),
    })),
  );
}

/** A name of the product's that now is the tests' own, or is read from another module. */
function standInFor(old: Reading, now: Reading): string | undefined {
  const ownIn = ({ declarations }: Reading) => new Set(declarations.flatMap(({ name, owner }) => (owner ? [] : name)));
  const [wasOwn, isOwn] = [ownIn(old), ownIn(now)];
  return [...old.origins].find(([name, was]) => {
    if (was.servesTests || wasOwn.has(name)) return false;
    const is = now.origins.get(name);
    const isSwapped = was.alias && is?.alias && was.alias !== is.alias && was.from !== is.from;
    return isSwapped || is?.servesTests || (isOwn.has(name) && !was.alias && !is);
  })?.[0];
}

function lossOfForce(was: Placed, is: Placed): string | undefined {
  if (is.isRedefined && !was.isRedefined) return 'is hidden by a later one of its name';
  if (is.excuses > was.excuses) return 'may now fail or be skipped';
  const mock = is.test.mocks.find(
    (each) => isTested(each, was) && !was.test.mocks.some(({ target }) => target === each.target),
  );
  if (mock) return `now mocks ${mock.target}`;
  if (earlyReturnsOf(is) > earlyReturnsOf(was)) return 'now returns early';
  for (const before of was.assertions) {
    const versions = is.assertions.filter(({ gists }) => gists.includes(before.gists[0] ?? ''));
    const holdsForAll = (holds: (each: typeof before) => boolean) => versions.length > 0 && versions.every(holds);
    const assertion = () => quoted(was.reading, before.span.start);
    if (holdsForAll(({ conditions }) => conditions.some((gist) => !before.conditions.includes(gist))))
      return `now checks ${assertion()} only under a condition, or catches its failure`;
    if (before.isAwaited && holdsForAll(({ isAwaited }) => !isAwaited)) return `no longer waits for ${assertion()}`;
  }
  return undefined;
}

function isTested({ kind, target }: Mock, { reading, test }: Placed): boolean {
  if (kind === 'module') return reading.imports.some(({ from }) => from === target && /^(?:[.~#]|@\/)/.test(from));
  return test.assertions.some((span) => wordsIn(reading, span).has(target.split('.').at(-1) ?? ''));
}

function earlyReturnsOf({ reading, test }: Placed): number {
  const tokens = within(reading.tokens, test);
  const isEnd = (at: number) => isSign(tokens[at], ';', '\n', '}') || NOTHING.test(tokens[at]?.text ?? '');
  return tokens.filter(({ text }, at) => text === 'return' && isEnd(at + 1)).length;
}
