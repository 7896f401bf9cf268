// The cases that code tends to forget, and what a design's words say of them.

import type { Expression } from '../../design/claims/examples/expression.ts';
import { escapePattern } from '../../system/patterns.ts';

const EDGE_WORDS = {
  empty: /(?<!\b(?:gives|returns|or) an )\bempty\b|\bthere (?:are|is) no(?:ne)?\b|\b(?:does|do) nothing\b/i,
  unknown:
    /\b(?:unknown|missing|absent|lacks|no such|not (?:found|in|there|on)|no(?:body| one)|never (?:been )?\w+ed)\b/i,
  repeated: /\b(?:already|again|twice|duplicates?|repeat\w*|once|as often)\b/i,
  tie: /\b(?:several|tie[sd]?|equally|first of them|the same)\b/i,
  blank: /\bblank\b|\bonly (?:of )?(?:white ?)?spaces?\b/i,
  zero: /\b(?:zero|positive|empty)\b|\b(?:below|less than) 1\b/i,
  negative: /\bnegative\b|\bpositive\b|\b(?:below|less than) (?:zero|0)\b/i,
  capitals:
    /\bcase-insensitive|\blower[- ]?case|\b(?:ignor\w+|regardless of|whatever|either|any)(?: the| its)? (?:letter )?case\b/i,
  lowercase: /\bupper[- ]?case|\bcapital/i,
  excess: /\b(?:(?:than|above|below) (?!`?\d|zero)|exceed|enough|insufficient|fewer|outside)/i,
};
/** Not 0 or 1, which code need not spell out, and none of a quotation or an example. */
const LIMIT = /(?<![\w.,'"(-]|(?:,|→|[=-]>|==) `?)(?![01]\b(?!\.\d))(\d+(?:\.\d+)?)(?![\w'")-]|[.,:]\d)/g;

/**
 * A `limit` is a number of the design's that the code lacks, and an `excess` is one too many where it compares amounts.
 * A `tiny` number stands where one of another order did, as 7 for a year.
 */
export type Edge = NamedEdge | 'limit' | 'tiny';
export type NamedEdge = keyof typeof EDGE_WORDS;

/** The sentences that name an edge, without the words that do. */
export function sentencesOn(edge: NamedEdge, words: string): string[] {
  return words.split(/\n|(?<=[.;]) /).flatMap((sentence) => {
    const rest = sentence.replace(EDGE_WORDS[edge], ' ');
    return rest === sentence ? [] : rest;
  });
}

/** Whether the clause that names an edge also gives this result, as "0 for an empty list" does. */
export function isStated(result: string, edge: Edge | undefined, words: string): boolean {
  if (!edge || edge === 'limit' || edge === 'excess' || edge === 'tiny') return false;
  const bare =
    result === "''" ? 'empty (?:string|text)' : escapePattern(result.replace(/^(?:throws|raises) |\.0$|'/g, ''));
  const literal = new RegExp(`(?<![\\w.-])${bare}(?!\\w|\\.\\d)`);
  return sentencesOn(edge, words.replace(/,? (?:and|but|or else|otherwise) /g, '\n')).some((each) =>
    literal.test(each),
  );
}

/** The numbers of the design's words that `code` does not hold. */
export function limitsBeyond(words: string, code: string): number[] {
  const held = new Set(code.replaceAll('_', '').match(/\d+(?:\.\d+)?/g));
  return [...words.matchAll(LIMIT)].flatMap(([, limit = '']) => (held.has(limit) ? [] : Number(limit)));
}

export function edgeOf(value: Expression): Edge | undefined {
  if ('items' in value) {
    const distinct = new Set(value.items.map((item) => JSON.stringify(item)));
    return value.items.length === 0 ? 'empty' : distinct.size < value.items.length ? 'repeated' : undefined;
  }
  if ('entries' in value) return value.entries.length === 0 ? 'empty' : undefined;
  if (value.type === 'number' && Number(value.text) <= 0) return Number(value.text) === 0 ? 'zero' : 'negative';
  if (value.type !== 'string') return undefined;
  if (!value.text.trim()) return value.text ? 'blank' : 'empty';
  if (value.text !== value.text.toLowerCase()) return 'capitals';
  return value.text === value.text.toUpperCase() ? undefined : 'lowercase';
}

/** Such a value may lie outside what a function takes, so that any result would do. */
export function isExtreme(edge: Edge | undefined): boolean {
  return ['empty', 'blank', 'zero', 'negative', 'unknown', 'tiny'].includes(edge ?? '');
}
