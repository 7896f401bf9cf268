// Which of a project's tests have to do with a feature.

import { posix } from 'node:path';
import type { Finding } from '../agent/agent.ts';
import type { TestResult } from '../checks/check-result.ts';
import type { CodeGraph } from '../code/graph/graph.ts';
import { languageOf } from '../code/languages/index.ts';
import { endsWithPath } from '../design/paths.ts';
import { BARREL, isTestPath } from '../project/file-roles.ts';
import { idPattern, wordsOf } from '../proof/tests/words.ts';

export interface FeatureTests {
  files: string[];
  /** True only for a test that can be placed, and lies in none of `files`. */
  isUnrelated(test: TestResult): boolean;
}

/** A name such as `get` or `index` turns up in tests of anything. */
const isDistinctive = (name: string) => name.length >= 8 || /[a-z][A-Z]|[a-zA-Z]_[a-zA-Z]/.test(name);
const GENERIC_STEM = /^(?:index|main|mod|lib|app|types?|utils?|page|route|__init__)$/;
const stemOf = (path: string) => posix.basename(path).replace(/\..*/, '');

export async function findFeatureTests(
  graph: CodeGraph,
  feature: string,
  findings: readonly Finding[],
): Promise<FeatureTests> {
  const tests = graph.index.tree.paths.filter((path) => isTestPath(path) && languageOf(path));
  const related = new Set(
    findings.flatMap(({ item }) => (item.kind === 'requirement' ? item.evidence.map(({ file }) => file) : [])),
  );
  for (const finding of findings) for (const test of await testsOf(finding, tests, graph)) related.add(test);
  const spellings = [feature, feature.replaceAll('-', '_')];
  const files = tests.filter((path) => related.has(path) || spellings.some((each) => path.includes(each)));
  const failing = findings.flatMap(({ item }) =>
    item.kind === 'requirement' && item.status === 'gap' ? [item.name] : [],
  );

  function isUnrelated({ name, file, message = '' }: TestResult): boolean {
    if (failing.some((id) => idPattern(id).test(wordsOf(name)))) return false;
    const homes = file
      ? [file]
      : tests.filter((path) => message.includes(path) || graph.index.text(path)?.includes(name));
    return homes.length > 0 && !homes.some((home) => files.includes(home));
  }

  return { files, isUnrelated };
}

/** What a claim asks for may not exist yet, so its tests are found by what they name and import. */
async function testsOf({ claim, item }: Finding, tests: string[], graph: CodeGraph): Promise<string[]> {
  if (item.kind === 'endpoint') {
    const fixedStart = claim.name.replace(/^\w+ |\/[:{[<].*/g, '');
    return tests.filter((test) => fixedStart.length > 1 && graph.index.text(test)?.includes(fixedStart));
  }
  if (claim.kind === 'file') {
    const importers = GENERIC_STEM.test(stemOf(claim.name)) ? [] : await testsImporting(claim.name, graph);
    return [...tests.filter((test) => test.endsWith(claim.name)), ...importers];
  }
  if (!('declaration' in claim)) return [];
  const name = claim.declaration.owner ?? claim.declaration.name;
  const file = item.evidence[0]?.file ?? claim.file;
  const naming = graph.index.testsMentioning(name);
  if (!file || isDistinctive(name)) return naming;
  const importers = await testsImporting(file, graph);
  const related: string[] = [];
  for (const test of naming) {
    const isDirect = importers.includes(test) || test.includes(stemOf(file));
    if (isDirect || (await importsFromBarrel(test, name, file, graph))) related.push(test);
  }
  return related;
}

/** The barrel beside a file may not offer the name yet. */
async function importsFromBarrel(test: string, name: string, file: string, graph: CodeGraph): Promise<boolean> {
  const isBeside = (path: string) => BARREL.test(path) && endsWithPath(posix.dirname(path), posix.dirname(file));
  return (await graph.importsOf(test)).some(({ from, names }) => {
    const target = names.some(({ imported }) => imported === name) && graph.resolveImport(from, test);
    return target && target.kind === 'files' && target.files.some(isBeside);
  });
}

/** `file` may be only the end of a path, and may not exist. */
async function testsImporting(file: string, graph: CodeGraph): Promise<string[]> {
  const stem = stemOf(file);
  const importers: string[] = [];
  for (const test of graph.index.testsMentioning(stem)) {
    const namesIt = (await graph.importsOf(test)).some(({ from, names }) => {
      const target = graph.resolveImport(from, test);
      if (names.some(({ imported }) => imported === stem)) return true;
      if (target.kind === 'files') return target.files.some((path) => endsWithPath(path, file));
      return from.split(/[/.:\\]/).includes(stem);
    });
    if (namesIt) importers.push(test);
  }
  return importers;
}
