// Methods can share a wrong idea of their object. A sample that mends one then breaks the others, and is refused.

import type { Assignment } from '../agent.ts';
import type { Materials } from './prompt.ts';
import type { Scaffold } from './scaffold.ts';
import type { Step } from './step.ts';
import type { Trials } from './trials.ts';

/** After an attempt in vain, turns the agent's own methods of each class that fails a test back into stubs. */
export async function startClassesAfresh(
  steps: Step[],
  { order, verifier }: Assignment,
  { bench, coverage, stubs }: Materials,
  { scaffold, trials }: { scaffold: Scaffold; trials: Trials },
): Promise<void> {
  if (order.setbacks.length === 0) return;
  const failing = coverage.failures(trials.outcomes, []).flatMap(([, reached]) => reached);
  for (const step of steps.filter(({ kind, owner }) => kind === 'function' && owner)) {
    const earlier = bench.earlierWork(step);
    const isStuck = earlier && !earlier.rewritten && failing.some(({ owner }) => owner === step.owner);
    if (!isStuck || !(await scaffold.stubOut(step))) continue;
    stubs.add(step);
    await coverage.refresh(step);
  }
  if (stubs.size === 0) return;
  bench.findings = await verifier.measure();
  await trials.start();
}
