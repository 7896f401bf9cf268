import { estimateTokens } from '../model/tokens.ts';
import { isTestPath } from '../project/file-roles.ts';
import { linesOf } from '../tools/clip.ts';
import type { TextFile } from '../tools/scan.ts';
import { searchable } from './keywords.ts';
import { isImport, libraryFinder, MANIFEST } from './libraries.ts';
import { blockAround, CONSTANT, isProse, mergePassages, type Passage, passageAt, showPassages } from './passage.ts';
import { type Query, queryOf } from './query.ts';

const FILES_SEARCHED_CLOSELY = 80;
const PASSAGES_PER_FILE = 8;
/** What a term counts for in each place. They add up: a declared name is also in its line and its block. */
const WEIGHTS = { path: 1, block: 0.6, line: 0.5, declaredName: 0.6, lineWithNumber: 1 };
/** Each further passage of a file counts for this much less, so that one file does not fill the prompt. */
const REPEAT_WEIGHT = 0.9;
/** A question about a library is answered by code that imports one, so such code counts for more. */
const LIBRARY_USER_WEIGHT = 1.3;
/** A passage counts for less if it lacks the kind of thing that the question needs. */
const LACKING_WEIGHT = 0.5;
/** A passage this much worse than the best is noise. */
const NOISE_RATIO = 0.4;
export const MACHINE_WRITTEN = /(?:[.-]lock(?:\.\w+)?|\.min\.\w+|\.(?:map|snap|svg)|(?:^|\/)go\.sum)$/;
const SAMPLE = /(?:^|\/)(?:examples?|samples?|fixtures?|bench(?:marks?)?)\/.*\//;
const OUTDATED = /(?:^|\/)(?:archived?|deprecated|obsolete)\//;
const DATA = /\.(?:json|ya?ml|toml|xml|csv)$/;
const README = /^readme[\w.]*$/i;
const MODIFIERS = '(?:(?:export|default|pub|public|private|static|final|async|abstract) ){0,4}';
const DECLARER = '(?:function|def|func|fn|fun|class|interface|type|struct|enum|trait|const|let|var|val|readonly)';
const SET_TO_LITERAL = /^"?([\w -]{1,60})"? ?[:=] *['"\d]/;
/** The name that a line declares or sets, in searchable text. */
const DECLARED = new RegExp(`^${MODIFIERS}${DECLARER} ([\\w ]{1,80})|${SET_TO_LITERAL.source}`);
/** A number that could be an answer: not 0 or 1, an index, or the number of a list's item. */
const NUMBER = /(?<![\w.[$-])(?!^\d+[.)] )(?:[2-9]|\d[\d_.e]*\d)\b/;

const ANSWERS = {
  number: NUMBER,
  variable: /\b[A-Z][A-Z\d]*_[A-Z\d_]+\b/,
  function: /\b(?:function|def|func|fn|fun)\b|^[\w<>[\] #]+\(.*\{$|^(?:export )?const \w+ = .*=>/,
};

export interface SearchOptions {
  tokens: number;
  /** Includes the beginning of a file that the question names, even if no line matches. */
  openNamedFiles?: boolean;
}

interface Search extends SearchOptions {
  weigh(terms: Iterable<number>): number;
  importsIn(lines: readonly string[]): number[];
}

interface SearchedFile extends TextFile {
  words: string;
  /** The indexes of the terms in its text, and in its path. */
  inText: number[];
  inPath: number[];
  named: boolean;
}

interface ScoredBlock {
  path: string;
  lines: string[];
  first: number;
  last: number;
  /** For a question about a library, the indexes of the file's lines that import one. */
  imports: number[];
  score: number;
}

/** The passages that bear most on a question, within a budget of tokens: one for each file, the best file first. */
export function searchPassages(texts: readonly TextFile[], question: string, options: SearchOptions): Passage[] {
  const query = queryOf(question);
  const all = [...query.terms.keys()];
  const searched = texts.map((file): SearchedFile => {
    const words = searchable(file.text);
    const inPath = termsIn(searchable(file.path), query, all);
    return { ...file, words, inText: termsIn(words, query, all), inPath, named: query.names(file.path) };
  });
  const weights = query.terms.map(({ weight }, index) => {
    const files = searched.filter(({ inText }) => inText.includes(index)).length;
    return files === 0 ? weight : weight * Math.log(1 + (searched.length - files + 0.5) / (files + 0.5));
  });
  const weigh = (terms: Iterable<number>) => [...terms].reduce((sum, index) => sum + (weights[index] ?? 0), 0);
  const promiseOf = (file: SearchedFile) =>
    (priorOf(file, query) * weigh([...file.inText, ...file.inPath])) / Math.log(2000 + file.text.length);
  const importsIn = query.asksForLibrary ? libraryFinder(texts) : () => [];
  const blocks = searched
    .map((file) => ({ file, promise: file.named ? Number.MAX_VALUE : promiseOf(file) }))
    .filter(({ promise }) => promise > 0)
    .sort((a, b) => b.promise - a.promise)
    .slice(0, FILES_SEARCHED_CLOSELY)
    .flatMap(({ file }) => bestApart(blocksIn(file, query, { ...options, weigh, importsIn })))
    .sort((a, b) => b.score - a.score);
  return fill(blocks, options.tokens);
}

function termsIn(text: string, { terms }: Query, among: readonly number[]): number[] {
  return among.filter((index) => terms[index]?.pattern.test(text));
}

function priorOf({ path, named, inPath }: SearchedFile, query: Query): number {
  if (named) return 1;
  if (MACHINE_WRITTEN.test(path)) return 0.2;
  if (isTestPath(path) && (!query.asksAboutTests || query.needs === 'function')) return 0.6;
  if (OUTDATED.test(path)) return 0.6;
  if (SAMPLE.test(path) && inPath.length === 0) return 0.7;
  if (query.asksForPlace) return isProse(path) || DATA.test(path) ? 0.8 : 1;
  if (README.test(path) || (MANIFEST.test(path) && !path.includes('/'))) return query.asksForLibrary ? 2.5 : 1.2;
  return isProse(path) ? 1.15 : 1;
}

/** The block around each line that holds a term. */
function blocksIn(file: SearchedFile, query: Query, { weigh, importsIn, openNamedFiles }: Search): ScoredBlock[] {
  const { path, inText, inPath, named } = file;
  const lines = linesOf(file.text);
  const words = linesOf(file.words);
  const isCode = !isProse(path);
  // Imports name many things that the file is not about, so they do not count as matches.
  const hits = words.map((line) =>
    isCode && isImport(line) && !query.asksForLibrary ? [] : termsIn(line, query, inText),
  );
  const ofFile = WEIGHTS.path * weigh(inPath) + (named ? 1 + 2 * weigh(query.terms.keys()) : 0);
  const imports = isCode ? importsIn(lines) : [];
  // A constant's name is as good as a number, as the passage will include its definition.
  const mayAnswer = (line: string) =>
    !query.needs ||
    ANSWERS[query.needs].test(line) ||
    (query.needs === 'number' && isCode && line.search(CONSTANT) >= 0);
  const prior = priorOf(file, query) * (imports.length > 0 ? LIBRARY_USER_WEIGHT : 1);
  return hits.flatMap((own, anchor) => {
    const line = words[anchor]?.trim() ?? '';
    if (own.length === 0 && !(named && openNamedFiles && line)) return [];
    const { first, last } = blockAround(lines, anchor);
    const [, declared = '', assigned = ''] = (isCode && DECLARED.exec(line)) || [];
    const holdsNumber = query.asksForNumber && NUMBER.test(line);
    const isLacking = !lines.slice(first, last + 1).some((each) => mayAnswer(each.trim()));
    const score =
      WEIGHTS.block * weigh(new Set(hits.slice(first, last + 1).flat())) +
      (WEIGHTS.line + (holdsNumber ? WEIGHTS.lineWithNumber : 0)) * weigh(own) +
      WEIGHTS.declaredName * weigh(termsIn(declared + assigned, query, own));
    return [{ path, lines, first, last, imports, score: prior * (isLacking ? LACKING_WEIGHT : 1) * (ofFile + score) }];
  });
}

/** A file's best blocks that do not overlap. */
function bestApart(blocks: ScoredBlock[]): ScoredBlock[] {
  const kept: ScoredBlock[] = [];
  for (const scored of blocks.sort((a, b) => b.score - a.score)) {
    if (kept.length === PASSAGES_PER_FILE) break;
    if (kept.some(({ first, last }) => scored.first <= last && first <= scored.last)) continue;
    kept.push({ ...scored, score: scored.score * REPEAT_WEIGHT ** kept.length });
  }
  return kept;
}

function fill(blocks: ScoredBlock[], tokens: number): Passage[] {
  const floor = (blocks[0]?.score ?? 0) * NOISE_RATIO;
  // Only the best file's imports are shown. A model would take those of the others for the answer.
  const user = blocks.find(({ imports }) => imports.length > 0);
  const chosen: Passage[] = [];
  let left = tokens;
  for (const scored of blocks.filter(({ score }) => score >= floor).slice(0, FILES_SEARCHED_CLOSELY)) {
    const passage = passageAt(scored, scored === user ? scored.imports : []);
    const cost = estimateTokens(`${showPassages([passage], { numbered: false })}\n\n`);
    if (cost > left) continue;
    chosen.push(passage);
    left -= cost;
  }
  return mergePassages(chosen);
}
