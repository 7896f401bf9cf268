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

export function upTo(line: number, text: string): string {
  return text.split('\n').slice(0, line).join('\n');
}
