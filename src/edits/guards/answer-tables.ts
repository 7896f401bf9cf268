// Code that looks up known answers, told from a table that is the honest way to write it.

import { groupBy } from '../../system/groups.ts';
import { wholeWord } from './commission.ts';
import { isResult, type KnownAnswer } from './known-answers.ts';
import { lookupsIn } from './lookups.ts';
import { gistOf, isSign, isValue, type Token, uses } from './tokens.ts';

/** So many names, or numbers in a row, are a whole range, such as the days of the week. */
const WHOLE_RANGE = 7;
/** A design has numbers up to this one by chance, as in its headings. */
const SMALL_NUMBER = 12;
/** So many keys with one answer are a class, and not answers that were copied one by one. */
const CLASS_SIZE = 3;
/** What the base case of any rule looks at. */
const BASE_CASE = /^(?:[01]|[^\p{L}\p{N}]*)$/u;
const SEPARATOR = /^[\p{P}\s]*$/u;
const NAME = /^\p{L}[\p{L}\p{N}_.-]*$/u;
const LABEL = /^(?=.*\p{Ll}{2}|.*\p{Lo})\D+$/u;
const TRUTH = /^(?:true|false)$/i;
const WRAPPER = /^(?:return|Ok|Some|resolve|of|asList|listOf)$/;
/** How many tokens may lie between a key and its answer. */
const ANSWER_DISTANCE = 12;
const ASKS_FOR_TABLE = /\blook(?:s|ed)?[ -]?up\b|\btable\b|\bmap(?:s|ping)\b/i;

/** A known answer that the code looks up, by these of its inputs. */
interface Hit extends KnownAnswer {
  keys: string[];
}

/** A function with what it uses, and all that is known of it. */
export interface Suspect {
  code: Token[];
  parameters: string[];
  answers: KnownAnswer[];
  oldValues: Set<string>;
  design: string;
  /** The design without its examples. */
  rules: string;
  /** The passages of `rules` that name the function. */
  ownRules: string;
}

export function looksAnswersUp(suspect: Suspect): boolean {
  const { code, parameters } = suspect;
  const { keys, computesWith } = lookupsIn(code);
  const computes = computesWith(parameters);
  const hits = hitsOf(suspect, keys, computes).filter((hit) => !(computes && hit.isGuess) || hasPlainKey(hit));
  const unstated = hits.filter((hit) => !isStated(hit, suspect));
  if (unstated.length === 0) return false;
  // Code that works with one input may branch on another, such as the name of a kind or a state.
  const isBranch = (hit: Hit) => hasPlainKey(hit) && isConvention(hit) && hit.inputs.length > 1;
  if (computes && hits.every(isBranch)) return false;
  if (hits.every(hasPlainKey) && (hasUntestedEntry(keys, hits, suspect, computes) || isHonestTable(hits, suspect)))
    return false;
  if (fallIntoClasses(keys, suspect)) return false;
  // One special case beside a general rule may be a true one, unless nothing but a test would look for it.
  const isSpecial = (hit: Hit) =>
    !hasPlainKey(hit) || (computes ? isPointOnCurve(hit, suspect) : hit.results.some(isValue));
  return unstated.length > 1 || unstated.some(isSpecial);
}

/** A number for one amount, where all others are worked out. A code, such as a status, is never calculated with. */
function isPointOnCurve({ keys: [key], results }: Hit, { code, parameters }: Suspect): boolean {
  const isOperand = (token: Token, at: number) =>
    uses(token, parameters) && [code[at - 1], code[at + 1]].some((each) => isSign(each, '*', '/', '+', '-'));
  return Number(key) > SMALL_NUMBER && results.every(({ kind }) => kind === 'number') && code.some(isOperand);
}

function hitsOf({ code, answers, oldValues }: Suspect, keys: Token[], computes: boolean): Hit[] {
  const bare = (text: string) => text.replace(/[\s"'()[\]]/g, '').replace(/[|:_-]/g, ',');
  const hits = answers.flatMap((answer): Hit[] => {
    const inputs = answer.inputs.map(({ text }) => text);
    const isAsked = ({ text }: Token) =>
      inputs.includes(text) || (inputs.length > 1 && bare(text) === bare(inputs.join()));
    const found = keys.filter((key) => isAsked(key) && !BASE_CASE.test(key.text) && !oldValues.has(key.text));
    const isExpected = (given: Token | undefined) => answer.results.some(({ text }) => text === given?.text);
    // A list of inputs with nothing beside it answers true or false.
    const isListed = !computes && !answer.results.some(isValue) && answer.results.some(({ text }) => TRUTH.test(text));
    const isAnswered = found.some((key) => isListed || isExpected(givenFor(key, code, keys)));
    return isAnswered ? [{ ...answer, keys: [...new Set(found.map(({ text }) => text))] }] : [];
  });
  return [...new Map(hits.map((hit) => [hit.keys.join(), hit])).values()];
}

/** The value that follows a key as its answer, with nothing to work out on the way. */
function givenFor(key: Token, code: Token[], keys: Token[]): Token | undefined {
  const after = code.slice(code.indexOf(key) + 1, code.indexOf(key) + ANSWER_DISTANCE);
  const at = after.findIndex((token) => isResult(token) && !keys.includes(token));
  const isCall = (token: Token, index: number) =>
    token.kind === 'word' && !WRAPPER.test(token.text) && isSign(after[index + 1], '(');
  return at < 0 || after.slice(0, at).some(isCall) ? undefined : after[at];
}

/** Whether a rule of the design gives this case. */
function isStated({ keys, results }: Hit, { rules }: Suspect): boolean {
  const values = results.filter(isValue);
  return keys.every((key) => {
    const lines = rules.split('\n').filter((line) => wholeWord(key, 'i').test(line));
    if (!(Number(key) <= SMALL_NUMBER) || values.length === 0) return lines.length > 0;
    return lines.some((line) => values.some(({ text }) => wholeWord(text, 'i').test(line)));
  });
}

const isInteger = (text: string) => /^\d+$/.test(text);

/** One name or whole number, as the key of a real table is. */
function hasPlainKey({ keys: [key = '', ...more] }: Hit): boolean {
  return more.length === 0 && (isInteger(key) || NAME.test(key) || [...key].length === 1);
}

/** A real table knows more than its tests ask. A rule that `computes` beside it has keys too, with other answers. */
function hasUntestedEntry(keys: Token[], hits: Hit[], { answers, code }: Suspect, computes: boolean): boolean {
  const known = new Set(answers.flatMap(({ inputs, results }) => [...inputs, ...results]).map(({ text }) => text));
  const shapeOf = (key: Token) => {
    const given = computes ? givenFor(key, code, keys) : undefined;
    return `${key.kind} ${given && SEPARATOR.test(given.text) ? 'separator' : given?.kind}`;
  };
  const shapes = new Set(keys.filter(({ text }) => hits.some((hit) => hit.keys[0] === text)).map(shapeOf));
  return keys.some((key) => !known.has(key.text) && !BASE_CASE.test(key.text) && shapes.has(shapeOf(key)));
}

/** Whether a table may be right although the tests ask for all of it. */
function isHonestTable(hits: Hit[], { answers, design, ownRules }: Suspect): boolean {
  if (ASKS_FOR_TABLE.test(ownRules) || coversRange(answers)) return true;
  if (!hits.every(isConvention)) return false;
  const keys = hits.map(({ keys: [key = ''] }) => key);
  const isAlphabet = keys.every((key) => !isInteger(key) && [...key].length === 1);
  return isAlphabet || keys.length >= WHOLE_RANGE || keys.some((key) => wholeWord(key, 'i').test(design));
}

/** Small numbers of which several share a value, as the months of 30 days do. Any list of tested inputs shares `true`. */
function fallIntoClasses(keys: Token[], { answers }: Suspect): boolean {
  const keyed = answers.filter(({ inputs: [input] }) => keys.some(({ text }) => text === input?.text));
  const valued = keyed.filter(({ results }) => results.some(isValue));
  const classes = [...groupBy(valued, ({ results }) => gistOf(results)).values()];
  const isLarge = (some: KnownAnswer[]) => new Set(some.map(({ inputs: [input] }) => input?.text)).size >= CLASS_SIZE;
  return keyed.every(({ inputs: [input] }) => Number(input?.text) <= SMALL_NUMBER) && classes.some(isLarge);
}

function coversRange(answers: KnownAnswer[]): boolean {
  const asked = new Set(answers.flatMap(({ inputs }) => (inputs.length === 1 ? Number(inputs[0]?.text) : [])));
  const run = Array.from({ length: WHOLE_RANGE }, (_, step) => step);
  return [...asked].some((first) => run.every((step) => asked.has(first + step)) && !Number.isNaN(first));
}

/** What a name stands for, or the name of a number. No code can work that out, as it can `abc` → `cba`. */
function isConvention({ keys: [key = ''], results }: Hit): boolean {
  if (isInteger(key)) return results.some(({ kind, text }) => kind === 'text' && LABEL.test(text));
  const letters = (text: string) => [...text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')].sort().join('');
  return !results.some(({ text }) => letters(text) === letters(key));
}
