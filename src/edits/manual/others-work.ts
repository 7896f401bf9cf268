// Between a work order and the report, people pull, commit other work and let other agents run.

import { git } from '../../project/git.ts';
import { type Change, type FileState, newFileMode, sameState } from '../checkpoint/file-state.ts';
import { withBothEdits } from '../checkpoint/merge.ts';
import { branchOf, committedSince, fromTop, prefixOf } from '../checkpoint/repository.ts';
import { type Checkpoint, changesOf, listCheckpoints } from '../checkpoint/store.ts';

/** A commit keeps its author's time and its subject through a rebase. */
const IDENTITY = '%at %s';

const linesOf = (root: string, ...args: string[]) => git(root, args)?.toString().split('\n').filter(Boolean) ?? [];

/**
 * The changes, each from the file as others have left it. Of the commits that were made on this branch in this
 * checkout, a change counts only if it `concernsFeature`: the rest is other work.
 */
export function withoutOthersWork(
  handover: Checkpoint,
  changes: readonly Change[],
  concernsFeature: (change: Change) => boolean,
): Change[] {
  const { root, record } = handover;
  const committed = committedSince(root, record, changes);
  const ownCommits = committed.size > 0 ? commitsMadeHere(root) : new Set<string>();
  const uncommitted = new Set(committed.size > 0 ? editedPaths(root) : []);

  /** The newest commit whose version of the file is not the manual agent's doing. */
  function othersCommit(change: Change): string | undefined {
    if (!concernsFeature(change)) return 'HEAD';
    const range = rangeSince(handover);
    const commits = linesOf(root, 'log', '--no-merges', `--format=%H ${IDENTITY}`, range, '--', literal(change.path));
    if (commits.length === 0) return 'HEAD';
    return commits.find((line) => !ownCommits.has(line.slice(line.indexOf(' ') + 1)))?.split(' ')[0];
  }

  function afterCommits(change: Change): Change {
    const commit = committed.has(change.path) && othersCommit(change);
    if (!commit) return change;
    if (commit === 'HEAD' && change.after && !uncommitted.has(change.path)) return { ...change, before: change.after };
    const theirs = stateAt(root, commit, change);
    const base = record.head ? stateAt(root, record.head, change) : undefined;
    // What was uncommitted at the handover is not the agent's either.
    return { ...change, before: withBothEdits(base, change.before, theirs) ?? theirs };
  }

  const byAgents = listCheckpoints(root)
    .filter((each) => each.record.status === 'kept' && each.record.startedAt >= record.startedAt)
    .reverse()
    .flatMap(changesOf);
  return changes
    .map(afterCommits)
    .map((change) => byAgents.filter(({ path }) => path === change.path).reduce(afterAgent, change))
    .filter(({ before, after }) => !sameState(before, after));
}

/** The paths that have been committed together with one of these changes. */
export function committedWith(handover: Checkpoint, changes: readonly Change[]): Set<string> {
  if (changes.length === 0) return new Set();
  const flags = ['-z', '--format=', '--name-only', '--full-diff', '--no-merges', '--no-renames', '--relative'];
  const paths = changes.map(({ path }) => literal(path));
  return new Set(
    git(handover.root, ['log', ...flags, rangeSince(handover), '--', ...paths])
      ?.toString()
      .split('\0'),
  );
}

const rangeSince = ({ record: { head } }: Checkpoint) => (head ? `${head}..HEAD` : 'HEAD');

function afterAgent(change: Change, agents: Change): Change {
  if (sameState(change.before, agents.before)) return { ...change, before: agents.after };
  return { ...change, before: withBothEdits(agents.before, change.before, agents.after) ?? change.before };
}

const literal = (path: string) => `:(literal)${path}`;

/** The reflog tells a commit from a pull or a merge, whoever their authors are. */
function commitsMadeHere(root: string): Set<string> {
  const branch = branchOf(root);
  const entries = linesOf(
    root,
    'log',
    '-g',
    `--format=%gs%x00${IDENTITY}`,
    branch ? `refs/heads/${branch}` : 'HEAD',
    '--',
  );
  return new Set(entries.filter((entry) => entry.startsWith('commit')).map((entry) => entry.split('\0')[1] ?? ''));
}

/** The files that are not as HEAD has them, by project path. */
function editedPaths(root: string): string[] {
  const prefix = prefixOf(root);
  const entries = git(root, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'])?.toString();
  return entries?.split('\0').map((entry) => fromTop(prefix, entry.slice('XY '.length))) ?? [];
}

function stateAt(root: string, commit: string, { path, before, after }: Change): FileState | undefined {
  const bytes = git(root, ['cat-file', 'blob', `${commit}:./${path}`]);
  return bytes && { bytes, mode: (after ?? before)?.mode ?? newFileMode() };
}
