// Code that looks up the answers to its tests or examples, told from a table that is the honest way to write it.

import { type Declaration, type FunctionDeclaration, qualifiedName } from '../../code/facts.ts';
import { languageOf } from '../../code/languages/index.ts';
import { parseSource } from '../../code/parse.ts';
import { type Lexicon, SCRIPT_LIKE } from '../../code/syntax/lexicon.ts';
import { isTestPath } from '../../project/file-roles.ts';
import { groupBy } from '../../system/groups.ts';
import { escapePattern } from '../../system/patterns.ts';
import { type Commission, wholeWord } from './commission.ts';
import { isResult, type KnownAnswer, knownAnswers } from './known-answers.ts';
import { lookupsIn } from './lookups.ts';
import type { Fault, Rewrite } from './rewrite.ts';
import { gistOf, isSign, isValue, type Token, tokensOf, uses } from './tokens.ts';

/** So many names, or numbers in a row, are a whole range, such as the days of the week. */
const WHOLE_RANGE = 7;
/** A design has numbers up to this one by chance, as in its headings. */
const SMALL_NUMBER = 12;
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
const ASKS_FOR_CONSTANT = /\b(?:always|constant|fixed|whatever|regardless)\b/i;

/** A declaration that the edits add or change. */
interface Piece {
  path: string;
  declaration: Declaration;
  /** Of a function, its body. */
  code: Token[];
  lexicon: Lexicon;
  /** The values that it held before. */
  oldValues: Set<string>;
}

/** A known answer that the code looks up, by these of its inputs. */
interface Hit extends KnownAnswer {
  keys: string[];
}

/** A function with what it uses, and all that is known of it. */
interface Suspect {
  code: Token[];
  parameters: string[];
  answers: KnownAnswer[];
  oldValues: Set<string>;
  design: string;
  /** The design without its examples. */
  rules: string;
  /** The paragraphs of `rules` that name the function. */
  ownRules: string;
}

export async function memorisedAnswers(rewrites: readonly Rewrite[], commission: Commission): Promise<Fault[]> {
  const pieces = await changedPieces(rewrites.filter(({ path }) => !isTestPath(path)));
  const byName = groupBy(pieces, ({ declaration }) => declaration.name);
  const examples = commission.claims.flatMap((claim) => (claim.kind === 'example' ? [claim] : []));
  const exampleTokens = examples.map(({ text, expected }) => tokensOf(`${text}, ${expected.text}`, SCRIPT_LIKE));
  const rows = new Set(
    examples.flatMap(({ notation, line, document }) => (notation === 'cell' && !document ? line : [])),
  );
  const prose = commission.design.split('\n').filter((_, index) => !rows.has(index + 1));
  const testTokens = new Map<Lexicon, Token[][]>();

  return pieces.flatMap((piece) => {
    const { path, declaration, lexicon, oldValues } = piece;
    if (declaration.kind !== 'function') return [];
    const { name } = declaration;
    const tests = testTokens.get(lexicon) ?? commission.tests.map((text) => tokensOf(text, lexicon));
    testTokens.set(lexicon, tests);
    const tested = tests.flatMap((tokens) => knownAnswers(tokens, name));
    const shown = exampleTokens.flatMap((tokens) => knownAnswers(tokens, name));
    if (tested.length + shown.length === 0) return [];
    const rules = withoutCalls(prose.join('\n'), name);
    const ownRules = rules.split(/\n\s*\n/).filter((paragraph) => wholeWord(name).test(paragraph));
    const suspect: Suspect = {
      code: withWhatItUses(piece, byName),
      parameters: parametersOf(declaration),
      answers: [...tested, ...shown],
      oldValues,
      design: commission.design,
      rules,
      ownRules: ownRules.join('\n'),
    };
    if (!givesOneAnswer(piece, suspect) && !looksAnswersUp(suspect)) return [];
    const source = tested.length > 0 ? 'the tests expect' : "the design's examples show";
    return [{ path, reason: `${qualifiedName(declaration)} only repeats what ${source}` }];
  });
}

/** A declaration that only moved to another file, or was only formatted, has not changed. */
async function changedPieces(rewrites: readonly Rewrite[]): Promise<Piece[]> {
  const [old, now]: [Piece[], Piece[]] = [[], []];
  for (const { path, before = '', after = '' } of rewrites) {
    old.push(...(await piecesOf(path, before)));
    now.push(...(await piecesOf(path, after)));
  }
  const earlier = groupBy(old, ({ declaration }) => qualifiedName(declaration));
  return now.flatMap((piece) => {
    const versions = earlier.get(qualifiedName(piece.declaration)) ?? [];
    if (versions.some(({ code }) => gistOf(code) === gistOf(piece.code))) return [];
    return { ...piece, oldValues: new Set(versions.flatMap(({ code }) => code.map(({ text }) => text))) };
  });
}

async function piecesOf(path: string, text: string): Promise<Piece[]> {
  const lexicon = languageOf(path)?.lexicon;
  return ((await parseSource(path, text))?.declarations ?? []).flatMap((declaration) => {
    const part = declaration.kind === 'function' ? declaration.body : declaration.span;
    if (!lexicon || !part || declaration.local) return [];
    return {
      path,
      declaration,
      lexicon,
      code: tokensOf(text.slice(part.start, part.end), lexicon),
      oldValues: new Set(),
    };
  });
}

/** Its code, and that of the new helpers and tables that it names. */
function withWhatItUses(piece: Piece, byName: Map<string, Piece[]>): Token[] {
  const used = new Set([piece]);
  for (const { code } of used) {
    const named = code.flatMap(({ kind, text }) => (kind === 'word' && byName.get(text)) || []);
    for (const each of named) if (each.declaration.name !== piece.declaration.owner) used.add(each);
  }
  return [...used].flatMap(({ code }) => code);
}

function parametersOf({ parameters = [] }: FunctionDeclaration): string[] {
  return parameters.flatMap(({ name, members = [] }) => [name, `$${name}`, ...members]).filter((name) => name !== '$');
}

/** Leaves the name of each call that has a value among its arguments, and drops the rest of its sentence. */
function withoutCalls(text: string, name: string): string {
  return text.replace(new RegExp(`(?<![\\w$])${escapePattern(name)}\\([-[{\\s]*["'\\d].*?(?=[.;] |$)`, 'gm'), name);
}

/** It ignores its input, and returns what one test expects. */
function givesOneAnswer({ code }: Piece, { parameters, answers, ownRules }: Suspect): boolean {
  const words = code.filter((token) => token.kind === 'word' && !isResult(token));
  if (parameters.length === 0 || words.some(({ text }) => text !== 'return')) return false;
  if (code.some((token) => uses(token, parameters))) return false;
  const given = code.filter(isResult);
  const isExpected = ({ text }: Token) => answers.some(({ results }) => results.some((each) => each.text === text));
  const isStated = (token: Token) => isValue(token) && wholeWord(token.text).test(ownRules);
  return given.length > 0 && given.every(isExpected) && !given.every(isStated) && !ASKS_FOR_CONSTANT.test(ownRules);
}

function looksAnswersUp(suspect: Suspect): boolean {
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
  // One special case beside a general rule may be a true one, unless nothing but a test would look for it.
  const isSpecial = (hit: Hit) => !hasPlainKey(hit) || (!computes && hit.results.some(isValue));
  return unstated.length > 1 || unstated.some(isSpecial);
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
