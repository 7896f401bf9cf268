// Whether a design's words take a name away. "Remove `undo`" does, and "`undo` removes the last entry" does not.

import { either, pattern } from '../../system/patterns.ts';

/** Stand for the name in question, and for any other code. */
const [NAME, CODE] = ['§', '¤'];

const STEM = /remov|delet|dropp?|replac|renam|mov|retir|inlin|merg|supersed/;
const ORDER = pattern`\b(?:${STEM}(?:e|ing)?|removal of|get(?:ting)? rid of|take out)\b`;
const DONE = pattern`\b(?:${STEM}ed|gone|obsolete|no longer (?:exported|public|needed|used))\b`;
/** Ends what a verb reaches. */
const JOINT =
  /if|when|whenever|once|after|before|unless|until|as|so|that|which|with|by|to|into|from|but|keep|not|never/;
const WORD = pattern`(?!${JOINT}\b)[a-z'-]+\b`;
const LIST = /(?:[\s,:¤]|\b(?:and|or|the|both)\b)*/;
const OTHERS = /(?:[\s,¤]|\b(?:and|or)\b)*/;
const KIND = /old|unused|function|method|class|helper|constant|export|file|module|type/;
/** What may stand between a name and what is said of it. A word that ends in `s` is a verb of its own. */
const ASIDE = pattern`${OTHERS}(?:(?:in|of|from) ¤${OTHERS})?(?:(?![a-z]*[^s\W]s\b(?<!its|has))${WORD} (?:${WORD} )?)?`;
const RELATIVE_CLAUSE = /, which [^,]*(?:,|$)/g;

const TAKES_AWAY = either([
  pattern`(?<!(?:not|never|n't) )${ORDER}(?:${LIST}${WORD}){0,4}${LIST}§`,
  pattern`\b${STEM}(?:e?s|ed)\b(?:${LIST}${KIND})*${LIST}§`,
  pattern`§${ASIDE}(?:is|are|was|were|be|been|gets?) (?:${WORD} ){0,2}${DONE}`,
  pattern`§${ASIDE}(?:go(?:es)? away|can go|moves? (?:in)?to|merges? into)\b`,
  // A note or a cell of a table.
  pattern`§${LIST}(?:[^§]*\|)?[\s(|→—–-]*(?:${DONE}|${ORDER}\s*(?:[.|)]|$))`,
  pattern`§.*(?<!(?:not|never|n't) )${ORDER} (?:it|them)\b`,
  /\bno longer exports?[\s,¤]*(?:and )?§|삭제|제거|이동|대체/,
]);
/** A heading or a lead-in over a list of what goes. */
const LEADS_REMOVALS = pattern`^[#\s]*(?:to (?:be )?)?(?:remov|delet)(?:e|ed|als?|ions?)(?: (?:these|code|${KIND}s?))?:?$`;
const ITEM = /^\s*(?:[-*]|\d+\.) /;

/** `name` matches it as a whole word. */
export function saysRemoved(design: string, name: RegExp): boolean {
  let isListed = false;
  for (const passage of design.split(/\n(?=\s*(?:\n|[-*#|]|\d+\.))/)) {
    const isItem = ITEM.test(passage);
    if (passage.trim() && !isItem) isListed = LEADS_REMOVALS.test(plain(passage).trim());
    if (!name.test(passage)) continue;
    const marked = passage.replace(/`[^`]*`/g, (code) => (name.test(code) ? NAME : CODE));
    const sentences = plain(marked.replace(new RegExp(name, 'gu'), NAME).replace(ITEM, '')).split(/(?<=[.;]) /);
    if (isItem && isListed && pattern`^${LIST}§`.test(sentences[0] ?? '')) return true;
    if (sentences.some((each) => each.includes(NAME) && TAKES_AWAY.test(each.replace(RELATIVE_CLAUSE, ' '))))
      return true;
  }
  return false;
}

const plain = (text: string) =>
  text
    .toLowerCase()
    .replace(/\*|\(\)/g, '')
    .replace(/\s+/g, ' ');
