import { posix } from 'node:path';
import { keywordsOf, patternFor, quotationsOf } from './keywords.ts';

const PHRASE_WEIGHT = 0.6;
const QUOTATION_WEIGHT = 0.3;
const NAME_WEIGHT = 1.5;
/** In "which function parses dates?", the code that answers need not say "function". */
const KIND_WEIGHT = 0.25;
const KINDS = new Set(
  keywordsOf(
    'function method class file module library framework tool name value number constant code define declare implement possible',
  ).words,
);
const NEEDS = {
  function: /^(?:which|what) (?:function|method)\b/i,
  variable: /\b(?:which|what) env(?:ironment)? var/i,
  number: /\bhow (?:many|much|long|often|big|large|wide)\b|\b(?:which|what) (?:port|exit code|version)\b/i,
};
const MAY_NEED_NUMBER = /\b(?:default|max\w*|min\w*|limit|timeout|port|size|version|exit code)\b/i;
const ASKS_FOR_LIBRARY =
  /\b(?:librar(?:y|ies)|framework|dependenc(?:y|ies)|(?:which|what) (?:\w+ )?(?:package|tool|bundler|compiler|linter))/i;
const ASKS_FOR_PLACE =
  /\b(?:which|what) (?:function|method|class|type|file|module)\b|\b(?:defined|declared|implemented)\b/i;

interface Term {
  /** Matches text that has gone through `searchable`. */
  pattern: RegExp;
  /** The base weight, which the search multiplies by the term's rarity. */
  weight: number;
}

/** A question's search terms, and the kind of answer that it wants. */
export interface Query {
  terms: Term[];
  asksForNumber: boolean;
  /** What a line must have to answer it: a number, an environment variable or a function's head. */
  needs?: keyof typeof NEEDS;
  asksForLibrary: boolean;
  /** Its answer is a name or a place in the code, which documents seldom give. */
  asksForPlace: boolean;
  asksAboutTests: boolean;
  /** Whether the question holds this file's path, or its name with the extension. */
  names(path: string): boolean;
}

/** The words of a question that may be paths. */
export function pathsIn(question: string): string[] {
  const words = question.normalize('NFC').split(/[\s`'",:;?]+/);
  return words.map((word) => word.replace(/^\.\/|^\(|[.)]{1,3}$/g, '')).filter((word) => /[./]/.test(word));
}

export function queryOf(question: string): Query {
  const { words, phrases, names } = keywordsOf(question);
  const term = (keyword: string, weight: number) => ({ pattern: patternFor(keyword), weight });
  const written = pathsIn(question).filter((path) => posix.basename(path).includes('.'));
  return {
    terms: [
      ...words.map((word) => term(word, KINDS.has(word) ? KIND_WEIGHT : 1)),
      ...phrases.map((phrase) =>
        term(phrase, phrase.split(' ').some((word) => KINDS.has(word)) ? KIND_WEIGHT : PHRASE_WEIGHT),
      ),
      ...quotationsOf(question).map((pattern) => ({ pattern, weight: QUOTATION_WEIGHT })),
      ...names.map((name) => term(name, NAME_WEIGHT)),
    ],
    asksForNumber: NEEDS.number.test(question) || MAY_NEED_NUMBER.test(question),
    needs: (['function', 'variable', 'number'] as const).find((each) => NEEDS[each].test(question)),
    asksForLibrary: ASKS_FOR_LIBRARY.test(question),
    asksForPlace: ASKS_FOR_PLACE.test(question),
    asksAboutTests: words.includes('test'),
    names: (path) => written.some((word) => `/${path.normalize('NFC')}`.endsWith(`/${word}`)),
  };
}
