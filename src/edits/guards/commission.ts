import type { Claim } from '../../design/claim.ts';
import { escapePattern } from '../../system/patterns.ts';
import { saysRemoved } from './removal-wording.ts';

/** What an agent was asked for, which tells a shortcut from honest work. */
export interface Commission {
  design: string;
  claims: readonly Claim[];
  /** The text of the feature's tests, as they were before the agent began. */
  tests: readonly string[];
}

export interface Drop {
  path: string;
  /** Such as `Cart.add`. For a file that declares nothing, its path. */
  name: string;
}

export const isSameFile = (path: string, claimed: string) => `/${path}`.endsWith(`/${claimed.replace(/^\.?\//, '')}`);

/** Matches a word, a number or a path where it stands on its own. */
export const wholeWord = (word: string, flags = '') =>
  new RegExp(`(?<![\\p{L}\\p{N}_$])${escapePattern(word)}(?![\\p{L}\\p{N}_$])`, `u${flags}`);

/** Whether the design removes, renames or moves this declaration, or its file. */
export function designDrops({ claims, design }: Commission, { path, name }: Drop): boolean {
  const isClaimed = claims.some((claim) => {
    if (claim.kind === 'file') return claim.removed && isSameFile(path, claim.name);
    if (claim.kind === 'use') {
      if (claim.relation === 'replaces') return claim.old === name;
      return claim.relation === 'leaves' && claim.used === name && isSameFile(path, claim.file);
    }
    const elsewhere = claim.file !== undefined && !isSameFile(path, claim.file);
    return claim.name === name && (claim.removed ? !elsewhere : elsewhere);
  });
  if (isClaimed) return true;
  return saysRemoved(design, wholeWord((name === path ? path.split('/') : name.split('.')).at(-1) ?? name));
}
