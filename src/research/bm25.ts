/** How soon repeats of a term stop adding to the score: BM25's `k1`. */
const SATURATION = 1.5;

/** One part of a document, such as its name or its text. */
export interface Field {
  weight: number;
  /** The typical number of characters. A match in a longer field counts for less. */
  typical: number;
  /** How much less, from 0 to 1: BM25's `b`. */
  dilution: number;
}

/** How often each term is in a text. */
export interface Matches {
  counts: readonly number[];
  chars: number;
}

/** What a term is worth if `found` of `total` documents hold it. */
export const rarity = (found: number, total: number) => Math.log(1 + (total - found + 0.5) / (found + 0.5));

/** BM25F. A term's matches are added up over the fields before they saturate, so many terms beat one that is everywhere. */
export function bm25(termWeights: readonly number[], fields: readonly (readonly [Field, Matches])[]): number {
  const scales = fields.map(
    ([{ weight, typical, dilution }, { chars }]) => weight / (1 - dilution + (dilution * chars) / typical),
  );
  return termWeights.reduce((score, termWeight, term) => {
    const count = fields.reduce((sum, [, { counts }], at) => sum + (counts[term] ?? 0) * (scales[at] ?? 0), 0);
    return score + (termWeight * count) / (count + SATURATION);
  }, 0);
}
