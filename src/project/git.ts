import { existsSync, realpathSync } from 'node:fs';
import { runProgram } from '../system/programs.ts';
import { isInRepository } from './paths.ts';

const NEEDS_NO_REPOSITORY = ['--version', 'config'];

/** Git's output, or undefined if it fails or is not installed. It never refreshes the user's index. */
export function git(root: string, args: string[], input?: string): Buffer | undefined {
  if (!NEEDS_NO_REPOSITORY.includes(args[0] ?? '') && !mayFindRepository(root)) return undefined;
  // A repository's own config could name a program as its file system monitor.
  return runProgram('git', ['--no-optional-locks', '-c', 'core.fsmonitor=false', ...args], { cwd: root, input });
}

/** Starting git only to learn that there is none takes a hundred times as long. */
function mayFindRepository(folder: string): boolean {
  return 'GIT_DIR' in process.env || (existsSync(folder) && isInRepository(realpathSync.native(folder)));
}

export function headOf(root: string): string | undefined {
  return git(root, ['rev-parse', '--verify', '--quiet', 'HEAD'])?.toString().trim();
}
