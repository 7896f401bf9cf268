import { estimateTokens } from '../model/tokens.ts';
import { isTestPath } from '../project/file-roles.ts';
import type { TextFile } from '../tools/scan.ts';
import { bm25, type Field, rarity } from './bm25.ts';
import { searchable } from './keywords.ts';
import { libraryFinder } from './libraries.ts';
import { mergePassages, type Passage, passageAt, showPassages } from './passage.ts';
import { type Query, queryOf } from './query.ts';
import { FIELDS, matchesIn, type ScoredChunk, type SearchedFile, scoreChunks } from './score-chunks.ts';

const FILES_SEARCHED_CLOSELY = 80;
const MAX_CHUNKS = 40;
const WHOLE_FILE: Field = { weight: 1, typical: 4000, dilution: 0.75 };
/** Each further chunk of a file counts for this much less, so that one file does not fill the prompt. */
const REPEAT_WEIGHT = 0.95;
/** A chunk this much worse than the best is noise. */
const NOISE_RATIO = 0.4;
/** What tests, samples and outdated files count for. */
const ASIDE_WEIGHT = 0.65;
const MACHINE_WRITTEN_WEIGHT = 0.2;
export const MACHINE_WRITTEN = /(?:[.-]lock(?:\.\w+)?|\.min\.\w+|\.(?:map|snap|svg)|(?:^|\/)go\.sum)$/;
const SAMPLE = /(?:^|\/)(?:examples?|samples?|fixtures?|bench(?:marks?)?)\/.*\//;
const OUTDATED = /(?:^|\/)(?:archived?|deprecated|obsolete)\//;

export interface SearchOptions {
  tokens: number;
  /** Includes the beginning of a file that the question names, even if no line matches. */
  openNamedFiles?: boolean;
}

/** The passages that bear most on a question, within a budget of tokens: one for each file, the best file first. */
export function searchPassages(texts: readonly TextFile[], question: string, options: SearchOptions): Passage[] {
  const query = queryOf(question);
  const files = texts.map((file): SearchedFile => {
    const words = searchable(file.text);
    return { ...file, words, inText: matchesIn(words, query), inPath: matchesIn(searchable(file.path), query) };
  });
  const weights = query.terms.map(({ weight }, term) => {
    const found = files.filter(({ inText, inPath }) => inText.counts[term] || inPath.counts[term]);
    return weight * rarity(found.length, files.length);
  });
  const search = { query, weights, isLibrary: libraryFinder(texts) };
  // No score reaches the sum of the weights, so a file that the question names comes before any other.
  const headStart = 1 + 2 * weights.reduce((sum, weight) => sum + weight, 0);
  const adjusted = (file: SearchedFile) => {
    const [named, prior] = [query.names(file.path), priorOf(file, query)];
    return (score: number) => (named ? headStart + score : prior * score);
  };
  const chunks = files
    .map((file) => {
      const whole = bm25(weights, [
        [WHOLE_FILE, file.inText],
        [FIELDS.path, file.inPath],
      ]);
      return { file, score: whole > 0 || query.names(file.path) ? adjusted(file)(whole) : 0 };
    })
    .filter(({ score }) => score > 0)
    .sort(bestFirst)
    .slice(0, FILES_SEARCHED_CLOSELY)
    .flatMap(({ file }) => {
      const adjust = adjusted(file);
      return scoreChunks(file, search, { all: Boolean(options.openNamedFiles) && query.names(file.path) })
        .sort(bestFirst)
        .slice(0, MAX_CHUNKS)
        .map((chunk, rank) => ({ ...chunk, score: adjust(chunk.score) * REPEAT_WEIGHT ** rank }));
    });
  return fill(chunks.sort(bestFirst), options.tokens, query);
}

const bestFirst = (a: { score: number }, b: { score: number }) => b.score - a.score;

function priorOf({ path, inPath }: SearchedFile, query: Query): number {
  if (MACHINE_WRITTEN.test(path)) return MACHINE_WRITTEN_WEIGHT;
  const isAside =
    (isTestPath(path) && !query.asksAboutTests) ||
    OUTDATED.test(path) ||
    (SAMPLE.test(path) && !inPath.counts.some(Boolean));
  return isAside ? ASIDE_WEIGHT : 1;
}

function fill(chunks: readonly ScoredChunk[], tokens: number, query: Query): Passage[] {
  const floor = (chunks[0]?.score ?? 0) * NOISE_RATIO;
  let chosen: Passage[] = [];
  for (const { path, lines, shown } of chunks.filter(({ score }) => score >= floor).slice(0, MAX_CHUNKS)) {
    // Chunks overlap, so one costs only what it adds.
    const more = mergePassages([...chosen, passageAt(path, lines, shown, query.needs !== 'function')]);
    if (estimateTokens(showPassages(more, { numbered: false })) <= tokens) chosen = more;
  }
  return chosen;
}
