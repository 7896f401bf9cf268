import type { TestResult } from './check-result.ts';
import { parseXml } from './xml.ts';

interface Element {
  '@name'?: string;
  '@classname'?: string;
  '@file'?: string;
  '@status'?: string;
  '@message'?: string;
  '#text'?: string;
  testsuites?: Element[];
  testsuite?: Element[];
  testcase?: Element[];
  failure?: Element[];
  error?: Element[];
  skipped?: Element[];
}

/** The tests of a JUnit report. `file` is as the runner wrote it. Undefined when the XML is broken or cut short. */
export function parseJunit(xml: string): TestResult[] | undefined {
  const report = parseXml<Element>(xml);
  return report && testsIn(report, []);
}

function testsIn(element: Element, suites: Element[]): TestResult[] {
  return [
    ...(element.testcase ?? []).map((testcase) => toResult(testcase, suites)),
    ...(element.testsuites ?? []).flatMap((group) => testsIn(group, suites)),
    ...(element.testsuite ?? []).flatMap((suite) => testsIn(suite, [...suites, suite])),
  ];
}

/** What pytest, node:test and Mocha put where they have no suite or class to name. */
const PLACEHOLDERS = new Set(['pytest', 'test', 'Mocha Tests', '']);
/** GoogleTest and CTest mark a disabled test by an attribute alone. */
const NOT_RUN = /^(?:notrun|disabled|skipped)$/i;

function toResult(testcase: Element, suites: Element[]): TestResult {
  const names = [...suites.map((suite) => suite['@name']), testcase['@classname']];
  const problem = testcase.failure?.[0] ?? testcase.error?.[0];
  const file = testcase['@file'] ?? suites.findLast((suite) => suite['@file'])?.['@file'];
  const [summary = '', details = ''] = [problem?.['@message'], problem?.['#text']];
  return {
    name: testcase['@name'] ?? '',
    suite: [...new Set(names.filter((name) => !PLACEHOLDERS.has(name ?? '')))].join(' > '),
    ...(file && { file }),
    // node:test writes both elements for a failing test that is marked as to do.
    status: testcase.skipped || NOT_RUN.test(testcase['@status'] ?? '') ? 'skipped' : problem ? 'failed' : 'passed',
    ...(problem && { message: isSaidIn(details, summary) ? details : `${summary}\n${details}`.trim() }),
  };
}

/** node:test leaves the line breaks out of its summary. */
const isSaidIn = (details: string, summary: string) => details.replace(/\s/g, '').includes(summary.replace(/\s/g, ''));
