import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { headOf } from '../project/git.ts';
import { isSecretPath } from '../project/secrets/paths.ts';
import { createRedactor, type Redactor } from '../project/secrets/redact.ts';
import type { Caller } from '../system/caller.ts';
import { makeFolder } from '../system/folders.ts';
import { listed } from '../system/words.ts';
import { CheckWatch, type Watched } from './check-watch.ts';
import { Backup } from './checkpoint/backup.ts';
import { type Change, foldersAround, sameState } from './checkpoint/file-state.ts';
import { type GitState, gitNotices, headMoved, readGitState } from './checkpoint/git-state.ts';
import { startHeartbeat } from './checkpoint/heartbeat.ts';
import { keepOldCopies, leftAloneNotice, returnOldCopies } from './checkpoint/left-alone.ts';
import { isHandWritten } from './checkpoint/ownership.ts';
import { formatPatch } from './checkpoint/patch.ts';
import { pruneCheckpoints, tidyCheckpoint } from './checkpoint/prune.ts';
import { branchOf, committedSince } from './checkpoint/repository.ts';
import {
  type Checkpoint,
  createCheckpoint,
  isUnfinished,
  type RecordedChange,
  saveCheckpoint,
} from './checkpoint/store.ts';
import { pathsOf, savePatch, type Undone, undoChanges } from './checkpoint/undo.ts';
import type { ProtectedFiles } from './protected/protected-files.ts';
import { cannotRestore, protectedAmong } from './protected/unrestorable.ts';
import { openWorkspace, type Workspace } from './workspace.ts';

/** How often a protected file is put back, when somebody saves it at just that moment. */
const MAX_TRIES = 10;

export interface EditTerms {
  root: string;
  protectedFiles: ProtectedFiles;
  /** True when every edit of the agent goes through the workspace. */
  confined: boolean;
  batch: string;
  feature?: string;
}

/** One agent's edits, from a checkpoint to being kept or undone. */
export class GuardedEdit {
  readonly workspace: Workspace;
  /** What the agent did that it may not, in words. */
  readonly offences: string[] = [];
  /** Whether code changed that is not among `changes` because no undo may write it, as in a submodule. */
  changedOtherCode = false;
  readonly #checkpoint: Checkpoint;
  readonly #protectedFiles: ProtectedFiles;
  readonly #caller: Caller;
  readonly #checkWatch: CheckWatch;
  readonly #journal = new Map<string, RecordedChange>();
  #redact?: Redactor;
  #backup?: Backup;
  /** Set while an agent that is not confined may be editing. */
  #editing?: { backup: Backup; git: GitState; stopHeartbeat(): void };

  /** Gives `work` a guarded edit. Whatever it has not kept when it ends or throws is undone. */
  static async run<T>(terms: EditTerms, caller: Caller, work: (edit: GuardedEdit) => Promise<T>): Promise<T> {
    const edit = new GuardedEdit(terms, caller);
    try {
      return await work(edit);
    } finally {
      edit.#close();
    }
  }

  private constructor({ root, protectedFiles, confined, batch, feature }: EditTerms, caller: Caller) {
    const git = confined ? undefined : readGitState(root);
    const { head, branch } = git ?? { head: headOf(root), branch: branchOf(root) };
    const checkpoint = createCheckpoint(root, { batch, feature, head, branch });
    this.#checkpoint = checkpoint;
    this.#protectedFiles = protectedFiles;
    this.#caller = caller;
    this.workspace = openWorkspace(checkpoint, protectedFiles, this.#journal);
    this.#checkWatch = new CheckWatch(
      { checkpoint, protectedFiles, agentsEdits: () => this.changes, backup: () => this.#backupNow() },
      caller,
    );
    if (!git) {
      saveCheckpoint(checkpoint, 'open');
      return;
    }
    const backup = this.#backupNow();
    saveCheckpoint(checkpoint, 'watching');
    this.#editing = { backup, git, stopHeartbeat: startHeartbeat(checkpoint) };
  }

  /** The agent's changes. For one that is not confined, they are known after `finishEditing`. */
  get changes(): Change[] {
    return [...this.#journal.values()].filter(({ before, after }) => !sameState(before, after));
  }

  /** The changes for people to read, without ignored files and secrets. */
  get diff(): string {
    return formatPatch(this.changes.filter(({ path, ignored }) => !ignored && !isSecretPath(path))).toString();
  }

  readonly trace = (entry: Record<string, unknown>): void => {
    this.#redact ??= createRedactor(this.workspace.root);
    const line = `${JSON.stringify({ at: new Date().toISOString(), ...this.#redact(entry) })}\n`;
    makeFolder(this.#checkpoint.folder);
    appendFileSync(join(this.#checkpoint.folder, 'trace.jsonl'), line, { mode: 0o600 });
  };

  /** Runs the checks, and puts back what the agent's code damages as they run it. */
  watchChecks<T>(run: () => Promise<T>): Promise<Watched<T>> {
    return this.#checkWatch.watch(run);
  }

  /**
   * Finds what an agent that is not confined has changed, and puts protected files back.
   * Throws if it moved HEAD, or if a protected file cannot be put back.
   */
  finishEditing(): void {
    if (!this.#editing) return;
    const { backup, git: gitBefore, stopHeartbeat } = this.#editing;
    const checkpoint = this.#checkpoint;
    this.#editing = undefined;
    stopHeartbeat();
    const { changes, leftAlone } = backup.compare((change) => this.#isProtected(change));
    saveCheckpoint(checkpoint, 'open', changes);
    for (const change of changes) this.#journal.set(change.path, change);
    keepOldCopies(checkpoint, leftAlone);
    this.changedOtherCode = leftAlone.some(({ path, ignored }) => !ignored && isHandWritten(path));
    const git = readGitState(checkpoint.root);
    // On another branch, the files that differ are that branch's and not the agent's edits.
    const isSameBranch = git.branch === gitBefore.branch || git.head === gitBefore.head;
    const stuck = isSameBranch
      ? [...this.#restoreProtectedFiles(), ...protectedAmong(leftAlone, this.#protectedFiles)]
      : [];
    for (const notice of gitNotices(checkpoint, gitBefore, git)) this.#caller.emit(notice);
    const moved = headMoved(checkpoint.root, gitBefore, git);
    if (moved) {
      this.keep();
      throw moved;
    }
    if (stuck.length > 0) throw cannotRestore(stuck);
  }

  /** Gives the path of the patch, if anything changed. */
  keep(): string | undefined {
    const changes = this.changes.map((change) => ({ ...change, earlier: undefined }));
    const patch = savePatch(this.#checkpoint, 'kept', changes);
    const ignored = pathsOf(changes.filter(({ ignored, before }) => ignored && before));
    if (ignored.length > 0) this.#say(`The agent also changed files that git ignores: ${listed(ignored)}.`);
    for (const notice of leftAloneNotice(this.#checkpoint, { all: false })) this.#caller.emit(notice);
    saveCheckpoint(this.#checkpoint, changes.length > 0 ? 'kept' : 'undone', changes);
    return patch;
  }

  undo(): Undone {
    const checkpoint = this.#checkpoint;
    const spare = committedSince(checkpoint.root, checkpoint.record, this.changes);
    const undone = undoChanges(checkpoint, this.changes, { name: 'undone', laterEdits: 'merge', spare });
    const { restored, merged, left, redo, leftPatch } = undone;
    const returned = returnOldCopies(checkpoint);
    // Said before the record is closed, so that after a crash in between the recovery says it.
    if (redo) this.#say(`Undid the changes to ${listed(restored) || 'no file'}.`, `To get them back: ${redo}`);
    if (returned.length > 0) this.#say(`Brought back ${listed(returned)}.`);
    if (merged.length > 0) this.#say(`Kept the edits made to ${listed(merged)} during the attempt.`);
    if (left.length > 0) {
      this.#say(
        `Left alone, as edited or committed during the attempt: ${listed(left, 50)}.`,
        `They may still hold the agent's edits. ${leftPatch} has what they were.`,
      );
    }
    for (const notice of leftAloneNotice(checkpoint, { all: true })) this.#caller.emit(notice);
    saveCheckpoint(checkpoint, 'undone', []);
    return undone;
  }

  #backupNow(): Backup {
    this.#backup?.update();
    this.#backup ??= Backup.take(this.#checkpoint, this.#protectedFiles.isWatched);
    return this.#backup;
  }

  #isProtected(change: Change): boolean {
    return this.#protectedFiles.objection(change) !== undefined;
  }

  /** Gives the paths of those that could not be put back. */
  #restoreProtectedFiles(): string[] {
    const offending = this.changes.filter((change) => this.#isProtected(change));
    if (offending.length === 0) return [];
    // A file cannot return while a new file or link stands in its place or in its folder's.
    const paths = new Set(pathsOf(offending));
    const folders = new Set([...paths].flatMap(foldersAround));
    const takenBack = this.changes.filter(
      ({ path }) => folders.has(path) || [path, ...foldersAround(path)].some((each) => paths.has(each)),
    );
    let pending = takenBack;
    for (let tries = 0; tries < MAX_TRIES && pending.length > 0; tries++) {
      const undone = undoChanges(this.#checkpoint, pending, { name: 'protected', laterEdits: 'overwrite' });
      this.#say(
        `Took back changes that an agent may not make: ${listed(pathsOf(pending).filter((path) => paths.has(path)))}.`,
        `If they were yours or you want them: ${undone.redo}`,
      );
      const left = new Set(undone.left);
      pending = pending.filter(({ path }) => left.has(path));
    }
    for (const { path } of takenBack) this.#journal.delete(path);
    for (const change of offending) {
      this.offences.push(`${change.path} ${this.#protectedFiles.objection(change)}, so its change was taken back`);
    }
    saveCheckpoint(this.#checkpoint, 'open', this.changes);
    return pathsOf(pending);
  }

  #close(): void {
    try {
      this.finishEditing();
    } finally {
      this.#undoIfOpen();
    }
    if (isUnfinished(this.#checkpoint)) return;
    tidyCheckpoint(this.#checkpoint);
    pruneCheckpoints(this.#checkpoint.root);
  }

  #undoIfOpen(): void {
    try {
      if (this.#checkpoint.record.status === 'open' && this.undo().patch)
        this.#say('The unfinished attempt was undone.');
    } finally {
      if (!isUnfinished(this.#checkpoint)) this.#backup?.discard();
      else this.#say('The attempt could not be undone yet.', 'The next command that writes here undoes it first.');
    }
  }

  #say(message: string, hint?: string): void {
    this.#caller.emit({ type: 'notice', message, hint });
  }
}
