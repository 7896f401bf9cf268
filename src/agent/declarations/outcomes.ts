import { type CheckResult, type TestResult, testId } from '../../checks/check-result.ts';
import { printedFailures } from '../../checks/plain-output.ts';
import { isReportedAs } from '../../code/tests/test-file.ts';
import { escapePattern } from '../../system/patterns.ts';
import type { TestText } from '../test-text.ts';

/** How one test or example went. */
export interface Outcome {
  name: string;
  passed: boolean;
  message: string;
  /** Undefined for a test that we cannot find, a file that did not load, or a check that is no test run. */
  testCase?: TestText;
  isExample?: boolean;
}

/** By an id that stays the same from run to run. */
export type Outcomes = Map<string, Outcome>;

const RUNS_TESTS = /test|spec\b/i;

export function outcomesOf(results: CheckResult[], cases: TestText[]): Outcomes {
  const outcomes: Outcomes = new Map();
  const counts = new Map<string, number>();
  const add = (id: string, outcome: Outcome) => {
    counts.set(id, (counts.get(id) ?? 0) + 1);
    outcomes.set(`${id} #${counts.get(id)}`, outcome);
  };
  const isTestRun = ({ name, command }: CheckResult) => RUNS_TESTS.test(`${name} ${command}`);
  for (const result of results) {
    const { name, passed, output, tests } = result;
    add(name, { name: '', passed, message: '' });
    for (const test of tests ?? []) {
      if (test.status === 'skipped') continue;
      const testCase = caseOf(test, cases);
      // Of a script, a report says only that it failed.
      const message = testCase && testCase.name === testCase.file ? output : (test.message ?? '');
      add(`${name}: ${testId(test)}`, { name: test.name, passed: test.status === 'passed', message, testCase });
    }
    if (tests || (!isTestRun(result) && results.some(isTestRun))) continue;
    for (const outcome of fromOutput(result, cases)) add(`${name}: ${outcome.name}`, outcome);
  }
  return outcomes;
}

function caseOf({ name, suite, file }: TestResult, cases: TestText[]): TestText | undefined {
  const fit = (each: TestText) =>
    each.suites.filter((title) => `${suite} ${name}`.includes(title)).length + Number(name.endsWith(each.name));
  const inFile = cases.filter((each) => !file || each.file === file);
  const [reported] = inFile
    .filter((each) => isReportedAs(each.name, name))
    .sort((a, b) => fit(b) - fit(a) || b.name.length - a.name.length);
  if (reported) return reported;
  // A subtest is reported under its own title.
  const subtest = new RegExp(`\\.test\\(['"\`]${escapePattern(name)}['"\`]`);
  return inFile.find(({ text }) => subtest.test(text));
}

/** With no report, a test has failed if a line says so, and all have if a failed run names none. */
function fromOutput(result: CheckResult, cases: TestText[]): Outcome[] {
  const { passed, output } = result;
  const failures = new Map<TestText, string>();
  for (const { heading, text } of printedFailures(result)) {
    const named = cases.filter(({ name }) => isNamedIn(heading, name));
    for (const each of named) failures.set(each, (failures.get(each) ?? '') + text);
  }
  return cases.map((testCase) => ({
    name: testCase.name,
    passed: passed || (failures.size > 0 && !failures.has(testCase)),
    message: failures.get(testCase) ?? output,
    testCase,
  }));
}

function isNamedIn(line: string, name: string): boolean {
  const start = name.split(/%[a-z#]|\$/).sort((a, b) => b.length - a.length)[0] ?? name;
  const at = line.indexOf(start);
  return at >= 0 && (start !== name || !/\w/.test(line[at + name.length] ?? ''));
}
