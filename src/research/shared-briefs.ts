// The clones and worktrees of one repository share their briefs through a folder outside them.

import { chmodSync, existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { git } from '../project/git.ts';
import { projectPath } from '../project/paths.ts';
import { blankShapes, createSecretBlanker } from '../project/secrets/blanker.ts';
import type { Caller } from '../system/caller.ts';
import { messageOf } from '../system/errors.ts';
import { makeFolder } from '../system/folders.ts';
import { userCacheFolder } from '../system/user-folders.ts';
import { pathInSettings, type UserSettings } from '../system/user-settings.ts';
import { writeFile } from '../system/write.ts';
import type { StoredBrief } from './brief.ts';
import { hashOf } from './observations.ts';

/** A remote's scheme, user, port and ending, which differ between the ways to reach one repository. */
const WAY_TO_REMOTE = /^\w+:\/\/|[^/]*@|:\d+(?=\/)|(?:\.git)?\/*$/g;

/** Undefined outside git. A project is known by its repository's first commit, and by its folder in that repository. */
export function sharedFolderOf(root: string, settings: UserSettings): string | undefined {
  const ask = (...args: string[]) => git(root, args)?.toString().trim();
  const [isShallow, prefix = ''] = ask('rev-parse', '--is-shallow-repository', '--show-prefix')?.split('\n') ?? [];
  if (!isShallow) return undefined;
  const repository =
    isShallow === 'true'
      ? ask('config', 'remote.origin.url')?.replace(WAY_TO_REMOTE, '').replace(':', '/')
      : ask('rev-list', '--max-parents=0', '--first-parent', 'HEAD', '--');
  return repository ? join(sharedHome(settings), hashOf([repository, prefix])) : undefined;
}

const sharedHome = ({ briefs }: UserSettings) => (briefs ? pathInSettings(briefs) : join(userCacheFolder(), 'briefs'));

/** Puts a copy where other checkouts find it, unless it may hold what is not the repository's to share. */
export function shareBrief(root: string, settings: UserSettings, brief: StoredBrief, caller: Caller): void {
  const folder = brief.complete ? sharedFolderOf(root, settings) : undefined;
  if (!folder || isPrivate(root, settings, brief)) return;
  // Sizes and times mean nothing in another checkout.
  const observations = brief.observations.map(({ subject, digest }) => ({ subject, digest }));
  try {
    makeFolder(folder);
    if (!settings.briefs) chmodSync(sharedHome(settings), 0o700);
    writeFile(join(folder, `${brief.id}.json`), `${JSON.stringify({ ...brief, observations }, null, 2)}\n`);
  } catch (error) {
    const hint = 'It is kept in this checkout. `briefs` in your settings names the shared folder.';
    caller.emit({ type: 'notice', message: `The brief could not be shared: ${messageOf(error)}.`, hint });
  }
}

/** Whether it holds a secret, or drew on a file that git does not track or on the user's own folders. */
function isPrivate(root: string, { roots }: UserSettings, brief: StoredBrief): boolean {
  const texts = textsIn({ ...brief, id: '', key: '', observations: brief.observations.map(({ subject }) => subject) });
  const blank = createSecretBlanker(root, { forSource: true });
  if (texts.some((text) => blankShapes(blank(text)) !== text)) return true;
  if (roots.length > 0) return true;
  const paths = brief.observations.flatMap(({ subject }) => ('path' in subject && subject.path ? subject.path : []));
  if (paths.some((path) => isAbsolute(path) || path.startsWith('..'))) return true;
  return !areTracked(root, paths);
}

/** A folder is if it holds a tracked file. A path that leads nowhere gave nothing away. */
function areTracked(root: string, paths: string[]): boolean {
  const tracked = git(root, ['ls-files', '-z', '--recurse-submodules'])?.toString().split('\0') ?? [];
  return paths
    .filter((path) => existsSync(join(root, path)))
    .map((path) => projectPath(realpathSync(root), realpathSync(join(root, path))))
    .every((path) => path === '' || tracked.some((file) => file === path || file.startsWith(`${path}/`)));
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
