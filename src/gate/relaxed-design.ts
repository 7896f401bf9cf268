// A person may edit a design while they work. What that takes out of the work order is theirs to accept.

import { type Feature, findFeatures, isDesigned, sourceOf } from '../documents/features.ts';
import type { Fault, Rewrite } from '../edits/guards/rewrite.ts';
import { cachedMeasure } from '../gap/cached-measure.ts';
import type { Item, Measurement } from '../gap/verdict.ts';
import { overlaid } from '../project/earlier-tree.ts';
import type { Project } from '../project/project.ts';
import { diskTree, memoryTree, type Tree } from '../project/tree.ts';
import { withExamplesRun } from './examples.ts';
import { isReworded, relaxationOf } from './relaxation.ts';
import type { Subject } from './subject.ts';

const documentsOf = ({ design, plan, tasks, parts = [] }: Feature) => [design, plan, tasks, ...parts];

/** What the documents asked before these `edits`, and the code has not been held to since. */
export async function relaxedDesign(
  { root, settings }: Project,
  subject: Subject,
  edits: readonly Rewrite[],
  signal: AbortSignal,
): Promise<Fault[]> {
  const { feature } = subject;
  const today = diskTree(root);
  const paths = [...new Set([...today.paths, ...edits.map(({ path }) => path)])].sort();
  const former = findFeatures(paths, settings).find(({ design }) => design === feature.design) ?? feature;
  const texts = edits.flatMap(({ path, before }) =>
    before !== undefined && documentsOf(former).includes(path) ? [[path, before] as const] : [],
  );
  if (texts.length === 0 || !isDesigned(former)) return [];

  const earlier = overlaid(today, memoryTree(Object.fromEntries(texts)), new Set(texts.map(([path]) => path)));
  const measureIn = (tree: Tree, each: Subject['feature']) => cachedMeasure(tree, [sourceOf(each)], { signal });
  const both = [...(await measureIn({ ...earlier, paths }, former)), ...(await measureIn(today, feature))];
  const [old, now] = (await withExamplesRun(both, [subject, subject], { root, signal })) as [Measurement, Measurement];
  if (now.skipped && !old.skipped) return [{ path: feature.design, reason: 'it now says "gate: false"' }];

  const current = new Map(now.items.map((item) => [item.id, item]));
  const relaxed = old.items.flatMap((was) => {
    const change = escapeOf(was, current.get(was.id));
    return change ? [{ was, change: otherResultFor(was, now) ?? change }] : [];
  });
  const ids = new Set(relaxed.map(({ was }) => was.id));
  return relaxed
    .filter(({ was }) => !ids.has(was.cause ?? ''))
    .map(({ was, change }) => ({
      path: was.design.file ?? feature.design,
      reason: `${was.kind} ${was.name} ${change}`,
      detail: `${was.id} ${change} ${current.get(was.id)?.design.text ?? ''}`,
    }));
}

/** An example's id holds its result, so one that has got another would seem to be gone. */
function otherResultFor({ kind, id, name }: Item, { claims }: Measurement): string | undefined {
  const other = claims.find((claim) => claim.kind === kind && claim.name === name && claim.id !== id);
  return other?.kind === 'example' ? `now gives ${other.expected.text}` : undefined;
}

/** No check's result takes part, so that every command finds the same faults. */
function escapeOf(was: Item, is: Item | undefined): string | undefined {
  if (was.kind === 'requirement' && is && is.status !== 'waived')
    return isReworded(was, is) ? 'was reworded' : undefined;
  const isOwed = was.status === 'gap' || was.kind === 'requirement' || was.kind === 'change';
  return isOwed ? relaxationOf(was, is) : undefined;
}
