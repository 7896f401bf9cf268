// A manual agent works between two commands, so its checkpoint stays open: from the work order to the report.

import { randomUUID } from 'node:crypto';
import { headOf } from '../../project/git.ts';
import { Backup } from '../checkpoint/backup.ts';
import type { Change } from '../checkpoint/file-state.ts';
import { tidyCheckpoint } from '../checkpoint/prune.ts';
import { branchOf } from '../checkpoint/repository.ts';
import { type Checkpoint, createCheckpoint, listCheckpoints, saveCheckpoint } from '../checkpoint/store.ts';
import { savePatch } from '../checkpoint/undo.ts';
import { isSameFile } from '../guards/commission.ts';
import { DOCUMENT_FOLDER, isTest } from '../protected/protected-files.ts';
import { findHandover } from './find-handover.ts';
import { committedWith, withoutOthersWork } from './others-work.ts';

const PDCA_FILE = /(?:^|\/)\.pdca\/|\.(?:state|review)\.json$/;
const MARKDOWN = /\.(?:md|markdown|mdx)$/i;

/** People write documents as they work, and pdca does. */
export const isDocument = ({ path }: Change) => DOCUMENT_FOLDER.test(path) || (MARKDOWN.test(path) && !isTest(path));

/** An open one stays as it is, or asking for the work order again would hide what was done since the first. */
export function openHandover(root: string, feature: string, featureFiles: readonly string[]): void {
  if (findHandover(root, feature)) return;
  const about = { batch: randomUUID(), feature, head: headOf(root), branch: branchOf(root) };
  const checkpoint = createCheckpoint(root, { ...about, featureFiles: [...featureFiles] });
  Backup.take(checkpoint, () => false, { isLasting: true }).close();
  saveCheckpoint(checkpoint, 'manual');
}

/** What has been done by hand since. `isOwn` picks from what was committed here. */
export function changesSince(handover: Checkpoint, isOwn: (change: Change) => boolean = () => false): Change[] {
  const backup = Backup.open(handover);
  try {
    const changes = backup.compare().changes.filter(({ path }) => !PDCA_FILE.test(path));
    const isFeatures = ({ path }: Change) => handover.record.featureFiles?.some((file) => isSameFile(path, file));
    const alongside = committedWith(handover, changes.filter(isFeatures));
    return withoutOthersWork(handover, changes, (each) => isFeatures(each) || alongside.has(each.path) || isOwn(each));
  } finally {
    backup.close();
  }
}

/** Makes it a checkpoint like that of any kept attempt, which a rollback can take back. */
export function closeHandover(root: string, feature: string | undefined): void {
  const handover = findHandover(root, feature);
  if (!handover) return;
  const changes = changesSince(handover).filter((change) => !isDocument(change));
  savePatch(handover, 'kept', changes);
  saveCheckpoint(handover, changes.length > 0 ? 'kept' : 'undone', changes);
  tidyCheckpoint(handover);
}

/**
 * Lets `rollBack` take back the manual work, unless an agent has worked since. The work order still stands, so the
 * guards go on from the code as it then is.
 */
export function withHandoverClosed<T>(root: string, feature: string | undefined, rollBack: () => T): T {
  const record = findHandover(root, feature)?.record;
  const isLater = (other: Checkpoint['record']) =>
    other.status === 'kept' &&
    other.startedAt > (record?.startedAt ?? 0) &&
    (!feature || other.feature === record?.feature);
  if (!record?.feature || listCheckpoints(root).some((each) => isLater(each.record))) return rollBack();
  closeHandover(root, record.feature);
  try {
    return rollBack();
  } finally {
    openHandover(root, record.feature, record.featureFiles ?? []);
  }
}
