import { termsOf } from '../../proof/tests/words.ts';
import { escapePattern } from '../../system/patterns.ts';

/** Prose says "is done" of one task and "are done" of two. */
const GRAMMAR = new Set(['is', 'has', 'get', 'to', 'of', 'for']);

export const tellingTermsOf = (name: string) => termsOf(name).filter((term) => !GRAMMAR.has(term));

/** Tells whether some prose has a name in plain words: "the stored names" has `storedName`, "normalised" `normalise`. */
export function spokenIn(prose: string): (name: string) => boolean {
  const words = termsOf(prose).join(' ');
  return (name) => {
    const terms = tellingTermsOf(name);
    const pattern = terms.map((term) => `${escapePattern(term)}(?:e?d|ing)?`).join(' ');
    return terms.length > 0 && new RegExp(`(?:^| )${pattern}(?: |$)`).test(words);
  };
}
