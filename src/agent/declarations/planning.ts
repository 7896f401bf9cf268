// What planning the steps has to go on.

import type { CodeGraph } from '../../code/graph/graph.ts';
import type { WorkOrder } from '../agent.ts';
import type { TestText } from '../test-text.ts';
import type { Locator } from './locate.ts';
import type { Workbench } from './workbench.ts';

export interface Planning {
  order: WorkOrder;
  graph: CodeGraph;
  bench: Workbench;
  locator: Locator;
  cases: TestText[];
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
