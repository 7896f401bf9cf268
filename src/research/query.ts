import { posix } from 'node:path';
import { keywordsOf, patternFor } from './keywords.ts';

const PHRASE_WEIGHT = 0.3;
/** In "which function parses dates?", the code that answers need not say "function". */
const KIND_WEIGHT = 0.25;
const KINDS = new Set(
  keywordsOf(
    'function method class file module library framework tool name value number constant code define declare implement possible',
  ).words,
);
const NEEDS = {
  function: /\b(?:which|what|name of the) (?:function|method|class)\b/i,
  variable: /\b(?:which|what) env(?:ironment)? var/i,
  number: /\bhow (?:many|much|long|often|big|large|wide)\b|\b(?:which|what) (?:port|exit code|version)\b/i,
  flag: /\b(?:which|what) (?:[\w-]+ )?flag\b/i,
  library:
    /\b(?:which|what) (?:(?!is|does|the)\w+ ){0,2}(?:librar(?:y|ies)|framework|dependenc(?:y|ies)|package|bundler|compiler|linter)/i,
};
/** Not "test reports" or "go test", which the code deals with. */
const WANTS_TEST =
  /\b(?:tests|tested|(?:which|what|a|any|unit|integration|the) test(?! (?:report|result|command|runner|file|output)s?\b))\b/i;
const MAY_NEED_NUMBER = /\b(?:default|max\w*|min\w*|limit|timeout|port|size|version|exit code)\b/i;
/** A question about a time or a size seldom names the unit that its answer is written in. */
const UNITS = [
  { asked: /\bhow (?:long|often)\b/i, pattern: /(?<![a-z])(?:seconds?|ms|minutes?|hours?|days?|timeout)(?![a-z])/ },
  { asked: /\bhow (?:big|large)\b|\b(?:size|largest)\b/i, pattern: /(?:bytes?|(?<![a-z])(?:[kmg]i?b|size))(?![a-z])/ },
];

interface Term {
  /** Finds every match in text that has gone through `searchable`. */
  pattern: RegExp;
  /** The base weight, which the search multiplies by the term's rarity. */
  weight: number;
}

/** A question's search terms, and the kind of answer that it wants. */
export interface Query {
  terms: Term[];
  /** What a chunk must have to answer it. */
  needs?: keyof typeof NEEDS;
  mayNeedNumber: boolean;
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
  const term = (pattern: RegExp, weight = 1) => ({ pattern: new RegExp(pattern, 'g'), weight });
  const keywordTerm = (keyword: string, weight: number) =>
    term(patternFor(keyword), keyword.split(' ').some((word) => KINDS.has(word)) ? KIND_WEIGHT : weight);
  const written = pathsIn(question).filter((path) => posix.basename(path).includes('.'));
  const needs = (['function', 'variable', 'number', 'flag', 'library'] as const).find((each) =>
    NEEDS[each].test(question),
  );
  return {
    terms: [
      ...words.map((word) => keywordTerm(word, 1)),
      ...phrases.map((phrase) => keywordTerm(phrase, PHRASE_WEIGHT)),
      ...names.map((name) => term(patternFor(name))),
      ...UNITS.filter(({ asked }) => asked.test(question)).map(({ pattern }) => term(pattern)),
    ],
    needs,
    mayNeedNumber: MAY_NEED_NUMBER.test(question),
    asksAboutTests: WANTS_TEST.test(question) && needs !== 'function',
    names: (path) => written.some((word) => `/${path.normalize('NFC')}`.endsWith(`/${word}`)),
  };
}
