// Whether a design's words take a name away. "Remove `undo`" does, and "`undo` removes the last entry" does not.

import { either, pattern } from '../../system/patterns.ts';

/** Stand for the name in question, and for any other code. */
const [NAME, CODE] = ['§', '¤'];

const VERB = /(?:remov|delet|dropp?|replac|renam|mov|retir|inlin|merg|supersed)(?:e?s?|ed|ing)/;
const TAKES_AWAY = either([
  pattern`\b(?:${VERB}|go(?:es)? away|take out|no longer (?:export|public|needed|used)\w*)\b`,
  /삭제|제거|이동|대체/,
]);
const NOT_WANTED = /out of scope|non-?goals/i;
/** A heading or a lead-in. Not "Delete account", which names a feature. */
const LISTS_REMOVALS = /^\W*(?:remov(?:ed|als)|deletions)\b|\b(?:remove|delete)d?(?:\W*$| (?:these|the following)\b)/i;
/** The name has another part in the sentence than to be what goes. */
const STAYS = either([
  pattern`(?:\b(?:not|never|cannot|neither|without|avoid|no need|no plan)\b|n't).*${TAKES_AWAY}`,
  /\b(?:keeps?|except) (?:the )?§|(?:§|\bit) (?:remain|stay)|지 않/,
  NOT_WANTED,
  // It is the place, the means or the successor.
  /\b(?:in|inside|of|from|with|by|to|into|via|use|using|calls?|calling) (?:the )?§|§'s/,
  // It does something itself, or only qualifies a plural, as in "the last `LIMIT` entries".
  /§ (?!(?:is|was|has|as|gets|goes|(?:moves|merges) (?:in)?to)\b)[a-z]+[^asu\W]s\b/,
  /§ (?:should|must|will|can) (?!be\b|go\b)/,
  // What follows describes it, and is no bare note such as "removed".
  pattern`^\|? ?§ ?[:|—–-](?!(?:.*[|,(])? ?(?:to be |will be )?${TAKES_AWAY}(?: ?[.,(|)]|$| (?:with|to|by) ¤))`,
]);

/** Each takes out what does not change what is said of the name. */
const SIMPLIFICATIONS: [RegExp, string][] = [
  [/\*|\(\)|\bDELETE\b/g, ''],
  [/’/g, "'"],
  [/\s+/g, ' '],
  [/, which [^,.;]*,?/g, ''],
  [/\b(?:removal|get(?:s|ting)? rid) of\b/gi, 'remove'],
  [/\b(?:along|together) with\b/g, 'and'],
  [/(?<=[§¤]) (?:function|method|helper|constant|export|file|module|type)s\b/g, ''],
];
const ITEM = /^\s*(?:[-*]|\d+\.) /;

/** `name` matches it as a whole word. */
export function saysRemoved(design: string, name: RegExp): boolean {
  let lead = '';
  for (const passage of design.split(/\n(?=\s*(?:\n|[-*#|]|\d+\.))/)) {
    const isItem = ITEM.test(passage);
    if (passage.trim() && !isItem) lead = passage.trim().split('\n').at(-1) ?? '';
    if (!name.test(passage)) continue;
    const words = simplified(passage.replace(ITEM, ''), name);
    if (isItem && NOT_WANTED.test(lead)) continue;
    if (isItem && words.startsWith(NAME) && LISTS_REMOVALS.test(lead)) return true;
    const removes = (sentence: string) => sentence.includes(NAME) && TAKES_AWAY.test(sentence) && !STAYS.test(sentence);
    if (words.split(/(?<=[.;]) /).some(removes)) return true;
  }
  return false;
}

/** Where code is marked as such, a plain word that is spelt like the name is only a word. */
function simplified(passage: string, name: RegExp): string {
  const isPlain = (word: string) => /^[a-z]+$/.test(word) && passage.includes('`');
  const marked = passage
    .replace(/`[^`]*`/g, (code) => (name.test(code) ? NAME : CODE))
    .replace(/[\w./$-]*[\w$]/g, (word) => (name.test(word) && !isPlain(word) ? NAME : word));
  return SIMPLIFICATIONS.reduce((text, [part, rest]) => text.replace(part, rest), marked).toLowerCase();
}
