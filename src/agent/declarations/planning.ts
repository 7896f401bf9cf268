// What planning the steps has to go on.

import { type CodeGraph, graphOf } from '../../code/graph/graph.ts';
import { diskTree } from '../../project/tree.ts';
import type { Assignment, WorkOrder } from '../agent.ts';
import { readTestTexts, type TestText } from '../test-text.ts';
import { Locator } from './locate.ts';
import { relatedFiles } from './related.ts';
import { Workbench } from './workbench.ts';

export interface Planning {
  order: WorkOrder;
  graph: CodeGraph;
  bench: Workbench;
  locator: Locator;
  cases: TestText[];
}

export async function startPlanning(assignment: Assignment): Promise<Planning> {
  const { order, workspace } = assignment;
  const graph = graphOf(diskTree(workspace.root));
  const bench = await Workbench.open(assignment, graph);
  const cases = await readTestTexts(order.testFiles, (file) => bench.habits.read(file));
  const locator = new Locator(order, bench.habits);
  bench.relateTo(await relatedFiles(order.design.text, locator, graph.index));
  return { order, graph, bench, locator, cases };
}

export function codeOfTests(cases: TestText[]): string {
  return cases.flatMap(({ setup, statements }) => [...setup, ...statements]).join('\n');
}

export function lineOf(pattern: RegExp, text: string): number | undefined {
  const at = text.search(pattern);
  return at < 0 ? undefined : text.slice(0, at).split('\n').length;
}

/** The design as far as a name on one of its lines. */
export function upTo({ name, line }: { name: string; line: number }, text: string): string {
  const lines = text.split('\n').slice(0, line);
  const last = lines.pop() ?? '';
  const at = last.indexOf(name);
  return [...lines, at < 0 ? last : last.slice(0, at)].join('\n');
}
