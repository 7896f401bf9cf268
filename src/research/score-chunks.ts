import { wordsIn } from '../code/syntax/words.ts';
import { linesOf } from '../tools/clip.ts';
import type { TextFile } from '../tools/scan.ts';
import { bm25, type Field, type Matches } from './bm25.ts';
import { type Chunk, chunksOf } from './chunks.ts';
import { fitOf } from './fit.ts';
import { searchable } from './keywords.ts';
import { isImport } from './libraries.ts';
import { headersIn, linesFrom, MAX_LINE_CHARS } from './passage.ts';
import type { Query } from './query.ts';

export const FIELDS = {
  name: { weight: 3, typical: 14, dilution: 0.5 },
  text: { weight: 2, typical: 200, dilution: 0.5 },
  /** `const LIMIT = 5` says little. The code that uses it says what it limits. */
  uses: { weight: 1.4, typical: 300, dilution: 0.5 },
  /** The first lines of a function. Its blocks are chunks of their own. */
  body: { weight: 0.5, typical: 200, dilution: 0 },
  headers: { weight: 1, typical: 50, dilution: 0 },
  path: { weight: 2, typical: 30, dilution: 0 },
  file: { weight: 0.075, typical: 4000, dilution: 0.9 },
  /** What a file is about says more of its imports, which have few words of their own. */
  importer: { weight: 0.3, typical: 4000, dilution: 0.9 },
} satisfies Record<string, Field>;
const MAX_USES = 8;

export interface SearchedFile extends TextFile {
  /** Its text, made searchable. */
  words: string;
  inText: Matches;
  inPath: Matches;
}

export interface Search {
  query: Query;
  /** Of each term. */
  weights: number[];
  isLibrary(importLine: string): boolean;
}

export interface ScoredChunk {
  path: string;
  lines: readonly string[];
  /** The indexes of the lines to show. */
  shown: number[];
  score: number;
}

export function matchesIn(words: string, { terms }: Query): Matches {
  return { counts: terms.map(({ pattern }) => words.match(pattern)?.length ?? 0), chars: words.length };
}

/** Scores the chunks of a file that hold a term, or all of them. */
export function scoreChunks(file: SearchedFile, search: Search, { all }: { all: boolean }): ScoredChunk[] {
  const { query, weights, isLibrary } = search;
  const { path, inPath, inText } = file;
  const lines = linesOf(file.text);
  const headers = headersIn(path, lines);
  const matchesAt = lineMatcher(file, query);
  const usesOf = useFinder(lines);
  /** The lines next to a use, and the head and the comment of the top-level declaration that it is in. */
  const around = (use: number) => [
    ...linesFrom(use - 2, use + 1),
    ...(headers[use] ?? []).slice(0, 1).flatMap((head) => [head - 1, head]),
  ];
  const isWanted = ({ kind, first }: Chunk) =>
    all || kind !== 'import' || (query.needs === 'library' && isLibrary(lines[first] ?? ''));
  const chunks = chunksOf(path, lines).filter(isWanted);

  return chunks.flatMap((chunk) => {
    const { kind, names, first, last, end } = chunk;
    const own = linesFrom(first, last);
    const uses = kind === 'value' || kind === 'import' ? usesOf(chunk) : [];
    const inOwn = matchesAt(own);
    const inUses = matchesAt([...new Set(uses.flatMap(around))].filter((index) => index < first || index > last));
    const above = headers[first] ?? [];
    const inHeaders = matchesAt(above);
    const found = kind === 'block' ? [inOwn, inHeaders] : [inOwn, inUses, inPath];
    if (!all && kind !== 'import' && !found.some(({ counts }) => counts.some(Boolean))) return [];
    const score = bm25(weights, [
      [FIELDS.name, matchesIn(kind === 'import' ? '' : searchable(names.join(' ')), query)],
      [FIELDS.text, inOwn],
      [FIELDS.uses, inUses],
      [FIELDS.headers, inHeaders],
      [FIELDS.body, matchesAt(linesFrom(last + 1, end))],
      [FIELDS.path, inPath],
      [kind === 'import' ? FIELDS.importer : FIELDS.file, inText],
    ]);
    const text = own.map((index) => lines[index] ?? '');
    // Without their bodies, many more functions fit.
    const shown = [...above, ...linesFrom(first, query.needs === 'function' ? last : end)];
    // An import alone does not say what the library is for.
    if (kind === 'import') shown.push(...best(uses, (use) => bm25(weights, [[FIELDS.text, matchesAt([use])]])));
    return [{ path, lines, shown, score: score * fitOf({ kind, path, text }, query) }];
  });
}

const best = (indexes: number[], scoreOf: (index: number) => number) =>
  indexes.toSorted((a, b) => scoreOf(b) - scoreOf(a)).slice(0, 1);

/** Gives a function that counts, for each term, how many of some lines hold it. */
function lineMatcher({ words, inText }: SearchedFile, { terms }: Query): (indexes: readonly number[]) => Matches {
  const lines = linesOf(words);
  const present = [...terms.entries()].filter(([term]) => inText.counts[term]);
  const hits = lines.map((line) => present.filter(([, { pattern }]) => line.search(pattern) >= 0));
  const lengths = lines.map((line) => line.trim().length);
  return (indexes) => {
    const counts = terms.map(() => 0);
    for (const index of indexes) for (const [term] of hits[index] ?? []) counts[term] = (counts[term] ?? 0) + 1;
    return { counts, chars: indexes.reduce((sum, index) => sum + (lengths[index] ?? 0), 0) };
  };
}

/** Gives a function that finds the first lines of the file that use a chunk's names. */
function useFinder(lines: readonly string[]): (chunk: Chunk) => number[] {
  const places = new Map<string, number[]>();
  for (const [index, line] of lines.entries()) {
    for (const word of isImport(line) ? [] : new Set(wordsIn(line.slice(0, MAX_LINE_CHARS)))) {
      const known = places.get(word) ?? [];
      if (known.length <= MAX_USES) places.set(word, [...known, index]);
    }
  }
  return ({ names, first, last }) =>
    names
      .flatMap((name) => places.get(name) ?? [])
      .filter((index) => index < first || index > last)
      .slice(0, MAX_USES);
}
