// A change that declares nothing may still show its work: the files that it names differ since its tasks were open.

import { describeReason } from '../gap/reasons.ts';
import type { Item, Measurement } from '../gap/verdict.ts';
import { isTestPath } from '../project/file-roles.ts';
import { headOf } from '../project/git.ts';
import { commitBefore, textsAt } from '../project/history.ts';
import { type Tree, textOf } from '../project/tree.ts';
import { codeTokens } from './renames/likeness.ts';

const TICK = /\[[xX]\]/;

/** Marks them only if most have changed. A new file shows no more than that it exists. */
export function withTouchedFiles(measurement: Measurement, root: string, tree: Tree): Measurement {
  const { claims, items } = measurement;
  const [tasks] = claims.flatMap((claim) => (claim.kind === 'file' && claim.finishedIn) || []);
  const start = tasks && commitBeforeTicks(tasks, root, tree);
  if (!start) return measurement;
  const named = items.flatMap((item) => {
    const [place, other] = item.kind === 'file' && item.status === 'met' ? item.evidence : [];
    return place && !other && !isTestPath(place.file) && place.file !== tasks ? [{ item, file: place.file }] : [];
  });
  const before = textsAt(root, start, [...new Set(named.map(({ file }) => file))]);
  const codeOf = (file: string, text = '') => codeTokens(file, text).join(' ');
  const old = named.filter(({ file }) => before.has(file));
  const changed = old.filter(({ file }) => codeOf(file, before.get(file)) !== codeOf(file, textOf(tree, file)));
  if (2 * changed.length <= old.length) return measurement;
  const reason = { code: 'changed', since: start.slice(0, 7) } as const;
  const touched = new Set(changed.map(({ item }) => item));
  const marked = (item: Item): Item =>
    touched.has(item) ? { ...item, code: reason.code, reason: describeReason(reason) } : item;
  return { ...measurement, items: items.map(marked) };
}

/** The last commit in which no task was ticked. Others' work on a file before that is not this change's. */
function commitBeforeTicks(tasks: string, root: string, tree: Tree): string | undefined {
  const [tick] = TICK.exec(textOf(tree, tasks) ?? '') ?? [];
  const head = headOf(root);
  if (!tick || !head) return undefined;
  const isCommitted = textsAt(root, head, [tasks]).get(tasks)?.includes(tick);
  return isCommitted ? commitBefore(root, tasks, [tick], (each) => each).get(tick) : head;
}
