// Whether a design's words take a name away. "Remove `undo`" does, and "`undo` removes the last entry" does not.

import { cuesIn } from '../../design/sections/cues.ts';
import { either, pattern } from '../../system/patterns.ts';

/** Stand for the name in question, and for any other code. */
const [NAME, CODE] = ['§', '¤'];

const STEM = /remov|delet|dropp?|replac|renam|mov|retir|inlin|merg|supersed/;
const VERB = pattern`\b(?:${STEM}(?:e?s?|ed|ing)|removal of|get(?:s|ting)? rid of|takes? out|no longer exports?)\b`;
const ORDER = pattern`\b${STEM}e?\b`;
const DONE = pattern`\b(?:${STEM}ed|gone|obsolete|no longer (?:exported|public|needed|used))\b`;
const PREPOSITION = /\b(?:in(?:side|to)?|of|from|for|on|at|with(?:out)?|by|to|using|than)\b/;
/** Ends what a verb reaches. */
const JOINT = pattern`${PREPOSITION}|\b(?:if|when(?:ever)?|once|after|before|unless|until|as|so|since|because|that|which|and|but|then|not|never)\b`;
const WORD = pattern`(?!${JOINT})[a-z'-]+\b`;
const KIND = /(?:function|method|helper|constant|export|file|module|type)s?|class(?:es)?/;
/** Nothing follows that the name would only qualify, as in "the last `LIMIT` entries". */
const AS_OBJECT = pattern`§(?! (?!${JOINT}|\w+ly\b|now|too|again|everywhere|altogether|out|over)[a-z])`;
const AS_SUBJECT = pattern`(?<!${PREPOSITION} (?:the )?)§`;
const UNDENIED = /(?<!\b(?:not|never|no need|without|avoid|instead of|rather than)\b[^,]*|n't[^,]*)/;

const TAKES_AWAY = either([
  pattern`${UNDENIED}${VERB}(?: ${WORD}){0,4}[\s:(|]*${AS_OBJECT}`,
  pattern`${AS_SUBJECT}(?: and (?:its|their) ${WORD})?(?: (?:is|are)(?: ${WORD}){1,3},? (?:and|so))?(?: (?:will|can|should|must|shall|has|have|is|are|to|now|then|also))* (?:is|are|was|were|be|been|gets?)(?: ${WORD}){0,2} ${DONE}`,
  pattern`${AS_SUBJECT} (?:go(?:es)? away|can go|moves? (?:in)?to|merges? into)\b`,
  // A note or a cell of a table.
  pattern`${AS_SUBJECT}(?:[^§]*\|)?[\s:(|→—–-]*(?:${DONE}|${ORDER} ?(?:[.|)]|$|(?:with|to|by) ¤))`,
  // With no other noun that "it" could be.
  pattern`§(?!.*\b(?:an?|the)\b).*${UNDENIED}${ORDER} (?:it|them)\b`,
  /삭제|제거|이동|대체/,
]);
const KEEPS = /\bkeeps? (?:the )?§|§ (?:stays?|remains?)|out of scope/;

/** Each takes out what does not change what is said of the name. */
const SIMPLIFICATIONS: [RegExp, string][] = [
  [/\*|\(\)|\bDELETE\b/g, ''],
  [/’/g, "'"],
  [/\s+/g, ' '],
  [/, which [^,.;]*,?/g, ''],
  [/¤ (?:to|with) ¤(?:,? and|,) (?=(?:¤ (?:to|with) ¤(?:,? and|,) )*§ (?:to|with))/g, ''],
  [/(?:¤(?:,? and|,? or|,) )*§(?:(?:,? and|,? or|,) [§¤])*/g, NAME],
  [new RegExp(pattern`§(?: ${KIND}\b)?(?: (?:in|of|from) ¤)?`, 'g'), NAME],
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
    if (isItem && words.startsWith(NAME) && cuesIn(lead.replace(/^#+/, '')).has('removals')) return true;
    const removes = (sentence: string) => sentence.includes(NAME) && TAKES_AWAY.test(sentence) && !KEEPS.test(sentence);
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
