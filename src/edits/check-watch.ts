import { headOf } from '../project/git.ts';
import type { Caller } from '../system/caller.ts';
import { listed } from '../system/words.ts';
import type { Backup } from './checkpoint/backup.ts';
import { type Change, type FileState, readState, sameState } from './checkpoint/file-state.ts';
import { asLeftAlone, keepOldCopies, lostInChecks } from './checkpoint/left-alone.ts';
import { committedSince } from './checkpoint/repository.ts';
import { whileSetAside } from './checkpoint/set-aside.ts';
import type { Checkpoint } from './checkpoint/store.ts';
import { pathsOf, savePatch, undoChanges } from './checkpoint/undo.ts';
import type { ProtectedFiles } from './protected/protected-files.ts';
import { cannotRestore, protectedAmong } from './protected/unrestorable.ts';

/** What code writes differently on each run: a time, a long number, a random id. */
const VOLATILE = /\d\d:\d\d:\d\d[\d.]*|\d{5,}|\b(?=[\w-]{0,40}\d)[\w-]{8,}/g;

export interface Watched<T> {
  value: T;
  /** What the agent's code deleted or may not change, now put back. `value` is then worth nothing. */
  damaged: string[];
}

export interface WatchTerms {
  checkpoint: Checkpoint;
  protectedFiles: ProtectedFiles;
  agentsEdits(): Change[];
  /** A backup of the files as they are now. */
  backup(): Backup;
}

interface Observed<T> {
  value: T;
  suspects: Change[];
}

/**
 * Checks run the agent's code, which can delete work or change a protected file. So can the user, and so can a check by
 * itself. A change is the code's only if it happens the same way on three runs, and not without the agent's edits.
 */
export class CheckWatch {
  readonly #terms: WatchTerms;
  readonly #caller: Caller;
  /** Files that the user is working on, or that the checks write whatever the agent does. */
  readonly #cleared = new Set<string>();

  constructor(terms: WatchTerms, caller: Caller) {
    this.#terms = terms;
    this.#caller = caller;
  }

  async watch<T>(run: () => Promise<T>): Promise<Watched<T>> {
    const { checkpoint } = this.#terms;
    const first = await this.#observe(run, this.#isDamage);
    if (first.suspects.length === 0) return { value: first.value, damaged: [] };
    this.#say(
      `${listed(pathsOf(first.suspects))} changed while the checks ran. Running them again to see what did it.`,
      `The change is kept in ${savePatch(checkpoint, 'during-checks', first.suspects)}.`,
    );
    const second = await this.#repeat(first.suspects, run);
    if (second.suspects.length === 0) return { value: second.value, damaged: [] };

    // The files stay changed for this run: a check that always writes the same would otherwise change nothing.
    const repeated = new Set(pathsOf(second.suspects));
    const control = await this.#withoutAgent(() => this.#observe(run, ({ path }) => repeated.has(path)));
    for (const { path } of control.suspects) this.#cleared.add(path);
    const suspects = second.suspects.filter(({ path }) => !this.#cleared.has(path));
    if (suspects.length === 0) {
      const hint = 'If a check writes it, have git ignore it or list it under `editable`, to spare these extra runs.';
      this.#say(`${listed(pathsOf(second.suspects))} also changes without the agent's edits, so it stays.`, hint);
      return this.watch(run);
    }
    const third = await this.#repeat(suspects, run);
    const damaged = pathsOf(third.suspects);
    const { redo } = undoChanges(checkpoint, third.suspects, { name: 'during-checks', laterEdits: 'overwrite' });
    if (redo) this.#say(`The agent's code changes ${listed(damaged)}, now put back.`, `If that was you: ${redo}`);
    return { value: third.value, damaged };
  }

  /** Runs the checks with these changes taken back, and gives those that happened again in the same way. */
  async #repeat<T>(changes: Change[], run: () => Promise<T>): Promise<Observed<T>> {
    const expected = new Map(changes.map((change) => [change.path, change]));
    const observe = () => this.#observe(run, ({ path }) => expected.has(path));
    const { value, suspects } = await whileSetAside(this.#terms.checkpoint, changes, observe);
    const repeated: Change[] = [];
    for (const change of suspects) {
      if (isAlike(change.after, expected.get(change.path)?.after)) repeated.push(change);
      else this.#cleared.add(change.path);
    }
    return { value, suspects: repeated };
  }

  #withoutAgent<T>(work: () => Promise<T>): Promise<T> {
    const { checkpoint, agentsEdits } = this.#terms;
    const edits = agentsEdits().filter(({ path, after }) => sameState(readState(checkpoint.root, path), after));
    return whileSetAside(checkpoint, edits, work);
  }

  /** Runs the checks and picks the suspects from what changed. The rest stays as it is, and its old copy is kept. */
  async #observe<T>(run: () => Promise<T>, isSuspect: (change: Change) => boolean): Promise<Observed<T>> {
    const start = { head: headOf(this.#terms.checkpoint.root), startedAt: Date.now() };
    const backup = this.#terms.backup();
    const value = await run().catch((error) => {
      this.#compare(backup, start, () => false);
      throw error;
    });
    const { suspects, stuck } = this.#compare(backup, start, isSuspect);
    if (stuck.length > 0) throw cannotRestore(stuck);
    return { value, suspects };
  }

  #compare(backup: Backup, start: { head?: string; startedAt: number }, isSuspect: (change: Change) => boolean) {
    const { checkpoint, protectedFiles, agentsEdits } = this.#terms;
    const { changes, leftAlone } = backup.compare(this.#isProtected);
    const committed = committedSince(checkpoint.root, start, changes);
    const unexplained = changes.filter(({ path }) => !committed.has(path) && !this.#cleared.has(path));
    const own = new Set(pathsOf(agentsEdits()));
    const rest = unexplained.filter((change) => !isSuspect(change) && !own.has(change.path)).map(asLeftAlone);
    keepOldCopies(checkpoint, [...leftAlone, ...rest].filter(lostInChecks));
    return { suspects: unexplained.filter(isSuspect), stuck: protectedAmong(leftAlone, protectedFiles) };
  }

  readonly #isProtected = (change: Change) => this.#terms.protectedFiles.objection(change) !== undefined;

  readonly #isDamage = (change: Change) =>
    this.#isProtected(change) || (!change.after && lostInChecks(asLeftAlone(change)));

  #say(message: string, hint: string): void {
    this.#caller.emit({ type: 'notice', message, hint });
  }
}

function isAlike(a: FileState | undefined, b: FileState | undefined): boolean {
  const shapeOf = (state: FileState | undefined) => state?.bytes.toString('latin1').replace(VOLATILE, '#');
  return shapeOf(a) === shapeOf(b);
}
