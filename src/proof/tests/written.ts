// The functions that the local agent wrote need proof, as requirements do.

import { posix } from 'node:path';
import { qualifiedName } from '../../code/facts.ts';
import { factsIn } from '../../code/graph/declarations.ts';
import { includesFact } from '../../code/graph/fact.ts';
import type { Item } from '../../gap/verdict.ts';
import { escapePattern } from '../../system/patterns.ts';
import type { RanTest, TestCatalog } from './catalog.ts';
import { because } from './reasons.ts';
import { type Bench, passed } from './requirements.ts';
import { reachOfTest } from './test-reach.ts';
import type { Judged } from './trial.ts';

export interface WrittenFunction {
  /** As its claim names it. */
  name: string;
  file: string;
}

/** One that has been moved since is still the agent's, unless another claim of that name is where it was. */
export function writtenAmong(items: readonly Item[], written: readonly WrittenFunction[]): Set<Item> {
  const functions = items.filter(({ kind, status }) => kind === 'function' && status === 'met');
  return new Set(
    written.flatMap(({ name, file }) => {
      const named = functions.filter((item) => item.name === name && item.evidence.length > 0);
      const isThere = ({ evidence }: Item) => evidence[0]?.file === file;
      // A design may give a method without its class.
      const bare = functions.find((item) => name.endsWith(`.${item.name}`) && isThere(item));
      return named.find(isThere) ?? bare ?? named;
    }),
  );
}

/** The passing tests that are not hollow, in the files that speak of the feature's code or of its callers. */
export async function testsNear(functions: Iterable<Item>, catalog: TestCatalog, { graph, feature }: Bench) {
  if (catalog.all.length === 0) return [];
  const names = [...feature.names].flatMap((name) => name.split('.'));
  const callers = [...functions].flatMap(({ name }) => graph.index.mentioning(name.split('.').at(-1) ?? name));
  const exported = (await factsIn(graph.index, new Set(callers))).filter(({ declaration }) => declaration.exported);
  const words = [
    ...names,
    ...feature.urls,
    ...[...feature.files, ...callers].map((file) => posix.parse(file).name),
    ...exported.flatMap(({ declaration }) => (declaration.owner ? [] : declaration.name)),
  ];
  const speaksOfIt = new RegExp([...new Set(words)].map(escapePattern).join('|'));
  const tests: RanTest[] = [];
  for (const file of catalog.files().filter((each) => speaksOfIt.test(graph.index.text(each) ?? ''))) {
    tests.push(...(await catalog.ranIn(file)));
  }
  return tests.filter(({ result, source }) => result.status === 'passed' && !source?.hollow);
}

export async function judgeWritten(claimed: Item, near: readonly RanTest[], bench: Bench): Promise<Judged> {
  const { graph } = bench;
  const item = { ...claimed, needsProof: true };
  const { file = '', line } = item.evidence[0] ?? {};
  const onLine = (await factsIn(graph.index, [file])).filter(({ declaration }) => declaration.line === line);
  const named = onLine.filter(({ declaration }) => item.name.endsWith(qualifiedName(declaration)));
  const code = named.length > 0 ? named : onLine;
  const seen: RanTest[] = [];
  const unseen: RanTest[] = [];
  for (const test of near) {
    const reach = await reachOfTest(graph, test);
    if (code.some((fact) => includesFact(reach.code, fact))) seen.push(test);
    else if (reach.isDark || code.some((fact) => includesFact(reach.possible, fact))) unseen.push(test);
  }
  const provenBy = (tests: RanTest[]): Item => ({ ...item, ...because(passed(tests, bench)), proof: 'test' });
  const trial = { item: item.id, tests: [...seen, ...unseen], code, files: [], routes: [] };
  if (seen.length > 0) return { item: provenBy(seen), trial };
  if (!unseen[0]) return { item: { ...item, ...because({ code: 'no-test-reaches' }) } };
  const reason = because({ code: 'test-unseen', test: unseen[0].result.name });
  return { item: { ...item, ...reason }, trial: { ...trial, proven: provenBy(unseen) } };
}
