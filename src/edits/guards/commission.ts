import type { Claim } from '../../design/claim.ts';
import { escapePattern } from '../../system/patterns.ts';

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

const TAKES_AWAY =
  /\b(?:remov|delet|drop|replac|renam|mov|retir|inlin|merg|supersed)(?:e?s?|p?ed)\b|\bgo(?:es)? away\b|\bno longer (?:export|public)|삭제|제거|이동|대체/i;
const KEEPS = /\b(?:not|never|keeps?|stays?)\b|n't\b/i;
/** What happens to data while the code runs, as in "once a loan is deleted" or "`undo` removes the last entry". */
const BEHAVIOUR =
  /\b(?:if|when(?:ever)?|once|after|before|unless|until)\b[^,]*|^\W*`[^`]*`\W*(?:remove|delete|drop|merge(?!s into))s\b.*/gi;
const CODE_SPAN = /`[^`]*`/g;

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
  const named = wholeWord((name === path ? path.split('/') : name.split('.')).at(-1) ?? name);
  return design.split(/\n(?=\s*(?:\n|[-*#|]|\d+\.))|(?<=[.;]) /).some((sentence) => {
    const words = sentence.replace(CODE_SPAN, '``').replace(BEHAVIOUR, '');
    return named.test(sentence) && TAKES_AWAY.test(words) && !KEEPS.test(words);
  });
}
