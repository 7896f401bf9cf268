// New code that only repeats the answers to its tests or examples.

import { type Declaration, type FunctionDeclaration, qualifiedName } from '../../code/facts.ts';
import { languageOf } from '../../code/languages/index.ts';
import { parseSource } from '../../code/parse.ts';
import { type Lexicon, SCRIPT_LIKE } from '../../code/syntax/lexicon.ts';
import { isTestPath } from '../../project/file-roles.ts';
import { groupBy } from '../../system/groups.ts';
import { escapePattern } from '../../system/patterns.ts';
import { looksAnswersUp, type Suspect } from './answer-tables.ts';
import { type Commission, wholeWord } from './commission.ts';
import { isResult, knownAnswers } from './known-answers.ts';
import type { Fault, Rewrite } from './rewrite.ts';
import { gistOf, isValue, type Token, tokensOf, uses } from './tokens.ts';

const ITEM = /(?:[-*+]|\d+[.)]) |\|/;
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
    const suspect: Suspect = {
      code: withWhatItUses(piece, byName),
      parameters: parametersOf(declaration),
      answers: [...tested, ...shown],
      oldValues,
      design: commission.design,
      rules,
      ownRules: passagesOn(name, rules),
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

/** The paragraphs, list items and table rows that name it. A line that leads into a list speaks for all of that. */
function passagesOn(name: string, text: string): string {
  const named = wholeWord(name);
  const passages = text.split(/\n\s*\n/).flatMap((paragraph) => {
    const parts = paragraph.split(new RegExp(`\\n(?=${ITEM.source})`));
    const [first = ''] = parts;
    return named.test(first) && first.search(ITEM) !== 0 ? paragraph : parts;
  });
  return passages.filter((passage) => named.test(passage)).join('\n');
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
