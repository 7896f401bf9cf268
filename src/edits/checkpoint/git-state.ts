import { git, headOf } from '../../project/git.ts';
import type { ProgressEvent } from '../../system/caller.ts';
import { PdcaError } from '../../system/errors.ts';
import { listed } from '../../system/words.ts';
import { branchOf, listEdited } from './repository.ts';
import { type Checkpoint, saveFile } from './store.ts';

/** What an agent with a shell can change in git. pdca reads it, and never writes it. */
export interface GitState {
  head: string | undefined;
  branch: string | undefined;
  stashes: string[];
  /** Every entry of the index, as `git update-index -z --index-info` takes them. */
  index: Buffer;
  /** Project paths of the tracked files that differ from HEAD. */
  edited: string[];
}

const textOf = (root: string, ...args: string[]) => git(root, args)?.toString().trim() || undefined;

export function readGitState(root: string): GitState {
  return {
    head: headOf(root),
    branch: branchOf(root),
    stashes: textOf(root, 'stash', 'list', '--format=%H')?.split('\n') ?? [],
    index: git(root, ['ls-files', '-z', '--stage', '--full-name', ':/']) ?? Buffer.alloc(0),
    edited: [...(listEdited(root) ?? [])],
  };
}

/** The error to stop with, if HEAD moved. Commits are the user's to keep or drop, so pdca does not undo them. */
export function headMoved(root: string, before: GitState, after: GitState): PdcaError | undefined {
  if (before.head === after.head && (before.branch === after.branch || !before.head)) return undefined;
  const place = ({ head, branch }: GitState) => `${head?.slice(0, 7) ?? 'no commit'}${branch ? ` (${branch})` : ''}`;
  const commits = (to: string | undefined, from: string | undefined) =>
    (to && textOf(root, 'log', '--format=%h %s', to, ...(from ? [`^${from}`] : []), '--')?.split('\n')) || [];
  const [added, dropped] = [commits(after.head, before.head), commits(before.head, after.head)];
  const message = [
    `HEAD moved from ${place(before)} to ${place(after)} while the agent worked, so pdca stopped.`,
    added.length > 0 && `New commits: ${listed(added, 20)}.`,
    dropped.length > 0 && `No longer on HEAD: ${listed(dropped, 20)}.`,
  ];
  const hint =
    'Review the commits: nothing was measured. `pdca rollback` restores the files, and leaves the commits to you. ' +
    "Turn the agent's commits off (aider: --no-auto-commits --no-dirty-commits).";
  return new PdcaError('head-moved', message.filter(Boolean).join(' '), hint, 'agent');
}

/** What the agent did to the index, the stash and uncommitted edits, each with the way back. */
export function gitNotices(checkpoint: Checkpoint, before: GitState, after: GitState): ProgressEvent[] {
  const notices: ProgressEvent[] = [];
  const say = (message: string, hint: string) => notices.push({ type: 'notice', message, hint });
  // A commit changes the index too, and is reported as that.
  if (before.head === after.head && !before.index.equals(after.index)) {
    const copy = saveFile(checkpoint, 'git-index', before.index);
    say(
      "Git's index changed while the agent worked.",
      `To stage what was staged: git update-index -z --index-info < ${copy}`,
    );
  }
  const dropped = before.stashes.filter((stash) => !after.stashes.includes(stash));
  if (dropped.length > 0) {
    say(`The stash lost ${listed(dropped, 20)} while the agent worked.`, '`git stash store <id>` puts one back.');
  }
  const stillEdited = new Set(after.edited);
  const reverted = before.head === after.head ? before.edited.filter((path) => !stillEdited.has(path)) : [];
  if (reverted.length > 0) {
    say(
      `The agent took back uncommitted edits in ${listed(reverted)}.`,
      'They return with an undo or `pdca rollback`.',
    );
  }
  return notices;
}
