import { homedir } from 'node:os';
import { posix, resolve } from 'node:path';
import { readBlobs } from '../../project/commit-tree.ts';
import { git, headOf } from '../../project/git.ts';
import type { Change } from './file-state.ts';

const textOf = (root: string, ...args: string[]) => git(root, args)?.toString().replace(/\n$/, '');
const entriesOf = (root: string, ...args: string[]) => git(root, args)?.toString().split('\0').slice(0, -1);

/** As `git ls-files --stage -t` prints a regular file that is checked out and has no conflict. */
const PLAIN_FILE = /^H 100\d{3} ([\da-f]+) 0\t/;

export const branchOf = (root: string) => textOf(root, 'symbolic-ref', '--quiet', '--short', 'HEAD');

/** The project's folder within its repository, as `packages/app/`. Empty at the top, and outside git. */
export const prefixOf = (root: string) => textOf(root, 'rev-parse', '--show-prefix') ?? '';

/** From the project's root up to the top of its repository, as `../../`. */
export const wayUp = (prefix: string) => prefix.replace(/[^/]+/g, '..');

/** A path from the top of the repository as a project path, which starts with `../` in another package. */
export function fromTop(prefix: string, path: string): string {
  if (path.startsWith(prefix)) return path.slice(prefix.length);
  return posix.relative(`/${prefix}`, `/${path}`) + (path.endsWith('/') ? '/' : '');
}

/** As `prefixOf`, but empty for a project that merely lies in a repository, such as one for a home's dotfiles. */
export function coveredPrefix(root: string): string {
  const prefix = prefixOf(root);
  if (prefix === '' || resolve(root, wayUp(prefix)) === homedir()) return '';
  return git(root, ['check-ignore', '--quiet', '.']) ? '' : prefix;
}

export function gitFolderOf(root: string): string | undefined {
  return textOf(root, 'rev-parse', '--absolute-git-dir');
}

export interface Tracked {
  paths: string[];
  /** The files that are as git stores them, so that they need no copy. */
  clean: Map<string, { id: string; size: number }>;
}

/** What git tracks below `top`, by project path. */
export function listTracked(top: string, prefix: string): Tracked {
  // With -v, a file that git is told to assume unchanged has a lowercase tag.
  const entries = entriesOf(top, 'ls-files', '-z', '--stage', '-v') ?? [];
  const pathOf = (entry: string) => entry.slice(entry.indexOf('\t') + 1);
  const paths = entries.map((entry) => fromTop(prefix, pathOf(entry)));
  const edited = entries.length > 0 ? listEdited(top) : undefined;
  if (!edited) return { paths, clean: new Map() };
  const blobs = entries.flatMap((entry) => {
    const id = PLAIN_FILE.exec(entry)?.[1];
    return id && !edited.has(pathOf(entry)) ? [{ path: fromTop(prefix, pathOf(entry)), id }] : [];
  });
  const ids = blobs.map(({ id }) => `${id}\n`).join('');
  const sizes = git(top, ['cat-file', '--buffer', '--batch-check=%(objectsize)'], ids)?.toString().split('\n');
  return { paths, clean: new Map(blobs.map(({ path, id }, at) => [path, { id, size: Number(sizes?.[at]) }])) };
}

/** The tracked files below `folder` that differ from HEAD, by their path from there. */
export function listEdited(folder: string): Set<string> | undefined {
  // Unlike `git diff`, `git status` leaves the index alone under --no-optional-locks.
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=no', '--ignore-submodules'];
  const start = 'XY '.length + prefixOf(folder).length;
  const entries = entriesOf(folder, 'status', ...flags, '.');
  return entries && new Set(entries.map((entry) => entry.slice(start)));
}

/** Contents by id. Empty if git cannot give them, as after an agent has removed `.git`. */
export function blobContents(root: string, ids: readonly string[]): Map<string, Buffer> {
  try {
    return new Map(ids.length > 0 ? readBlobs(root, [...new Set(ids)]) : []);
  } catch {
    return new Map();
  }
}

/** The paths among `changes` that a commit or a checkout has changed since the attempt began at `head`. */
export function committedSince(
  root: string,
  { head, startedAt }: { head?: string; startedAt: number },
  changes: readonly Change[],
): Set<string> {
  const now = changes.length > 0 ? headOf(root) : undefined;
  if (!now || now === head) return new Set();
  const flags = ['-z', '--raw', '--no-abbrev', '--no-renames', '--no-relative'];
  // No head was recorded before the first commit, nor for the local agent by the first release.
  const since = `--since=@${Math.floor(startedAt / 1000)}`;
  const command = head ? ['diff-tree', '-r', ...flags, head, now] : ['log', '--format=', '--reverse', since, ...flags];
  const fields = entriesOf(root, ...command) ?? [];
  const prefix = prefixOf(root);
  const ids = new Map<string, string>();
  for (let at = 0; at + 1 < fields.length; at += 2) {
    ids.set(fromTop(prefix, fields[at + 1] ?? ''), fields[at]?.split(' ')[3] ?? '');
  }
  const touched = changes.filter(({ path }) => ids.has(path));
  const stored = touched.map(({ path }) => ids.get(path) ?? '').filter((id) => !/^0*$/.test(id));
  const contents = blobContents(root, stored);
  // Restoring a file to just what was committed takes nothing from that commit.
  const differs = ({ path, before }: Change) => !before || !contents.get(ids.get(path) ?? '')?.equals(before.bytes);
  return new Set(touched.filter(differs).map(({ path }) => path));
}
