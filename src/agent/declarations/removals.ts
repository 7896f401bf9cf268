import type { Finding, WorkOrder } from '../agent.ts';
import type { Step } from './step.ts';
import type { Trials } from './trials.ts';
import type { Workbench } from './workbench.ts';

/** Deletes the files and declarations that the design says go away, each unless a test or a claim still needs it. */
export async function removeWhatGoes(order: WorkOrder, bench: Workbench, trials: Trials): Promise<void> {
  for (const finding of order.inScope.filter(({ claim, item }) => claim.removed && item.status === 'gap')) {
    const proposal = await removalOf(finding, bench);
    const trial = proposal && (await trials.try(proposal));
    if (typeof trial === 'object') await trial.keep();
  }
}

async function removalOf({ claim, item }: Finding, bench: Workbench) {
  const path = item.evidence[0]?.file;
  if (!path) return undefined;
  if (claim.kind === 'file') return { path, text: undefined, mayDrop: () => true };
  if (!('declaration' in claim)) return undefined;
  const text = await bench.without({ ...claim.declaration, file: path });
  return text === undefined ? undefined : { path, text, mayDrop: (name: string) => name === claim.name };
}

/** A word that the design and the tests share may be no method of the class. Then no test misses it. */
export async function removeUnneeded(guessed: Step[], bench: Workbench, trials: Trials): Promise<void> {
  for (const step of guessed) {
    const text = (await bench.original(step)) ? undefined : await bench.without(step);
    const trial = text && (await trials.try({ path: step.file, text, mayDrop: (name) => name === step.title }));
    if (!trial || typeof trial === 'string') continue;
    if ([...trial.outcomes.values()].every(({ passed }) => passed)) await trial.keep();
    else trial.undo();
    // So that the bench knows what is left.
    await bench.open(step.file);
  }
}

/** Takes out stubs of the agent's own that would pass for finished work, or that nobody asked for. */
export async function removeStubs(stubs: Step[], bench: Workbench): Promise<void> {
  for (const step of stubs) {
    const text = await bench.without(step);
    if (text !== undefined) bench.restore(step.file, text.trim() ? text : undefined);
  }
}
