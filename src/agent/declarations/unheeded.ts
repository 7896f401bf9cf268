// The values and operations that a function's sentences ask for, and of which its code shows no sign.

import { Rules, spelledIn } from '../questions/rules.ts';
import { missedBoundaries } from './boundaries.ts';

/** Code has no use for the values of an illustration, and writes a percentage in many ways. */
const NOT_FOR_CODE =
  /\b(?:such as|as in|like|e\.g\.|for example),? (?:`[^`\n]*`|[^`\n])*?(?=[.;](?:\s|$)|$)|[\d.]+ ?(?:%|per ?cent)|`[\d.]+ \w+`|^>>> [\s\S]*/gim;
/** A text with words in it that the code is to give, as in: it is "Sold out". */
const GIVEN_TEXT =
  /\b(?:is|gives?|returns?|reads|says|becomes|signed|ends in|(?:starts|begins|ends) with|followed by) `?(["'])([^\p{L}\n"']{0,3}\p{L}[\p{L} ()!.,:-]{1,40})\1/giu;
const given = (value: string) =>
  new RegExp(`\\b(?:[Gg]ives?|[Rr]eturns?) \`?${value}\\b|(?:^|[.,;|] |\\bor )\`?${value}\`? (?:if|for|when)\\b`, 'm');
/** What a sentence says, and the least that code which does it would hold. */
const OPERATIONS: [name: string, said: RegExp, done: RegExp][] = [
  ['null', given('null'), /\bnull\b/],
  ['None', given('None'), /\bNone\b|\.get\(/],
  [
    'sorting',
    /\b(?:in alphabetical order|alphabetically|(?:a|de)scending|(?!oldest|newest|earliest|latest)\w+est (?:\w+ )?first|ordered by|is sorted by|(?<!\b(?:already|is|are|(?:given|takes|in|of|from|is) (?:an?|the)) )sorted)\b/i,
    /sort|heap|bisect|splice|insert|reverse|\brange\(|enumerate|\+\+|--|most_common/i,
  ],
  [
    'a change of case',
    /\b(?:in (?:capitals|(?:upp|low)er[- ]?case)|(?:ignor\w+|regardless of|whatever) (?:the |its |their )?case|case[- ]insensitive\w*|case (?:is ignored|does not matter|counts? as the same))\b/i,
    /upper|lower|casefold|capitali|title|\/\w*i\w*[.,)]|re\.I|sensitivity/i,
  ],
  [
    'trimming',
    /\b(?:trimmed|(?:surrounding|leading|trailing) (?:white ?)?spaces?|spaces around)\b/i,
    /trim|strip|split|\\s|isspace/i,
  ],
  [
    'a limit',
    /\b(?:at (?:least|most)|never (?:\w+ ){0,3}(?:below|above|than|negative)|stop\w* at|0 (?:if|once|when))\b/i,
    /max|min|clamp|\bif\b|\?|<|[^=-]>|slice|:\s*-?\w*\]|\b(?:any|some|in|or)\b|\|\||\.get\(/i,
  ],
  ['rounding', /\brounded\b/i, /round|floor|ceil|trunc|fixed|quantize|divmod|\bint\(|\/\/|%|\| ?0|\.\df/i],
];

const PROMISES_ITERATOR = /\b(?:returns?|gives?) an? (?:lazy )?(?:iterator|generator)\b|\blazily\b/i;
const RETURNS_LIST = /\breturn (?:\[[^\]]|list\()|\b(\w+) = \[\][\s\S]*\breturn \1\s*$/;

const DENIED = /(?:\b(?:not|never|no|nor|neither|without)|n['’]t) (?:be(?:en|ing)? )?$/i;
const LEFT_ALONE = /^ (?:(?:is|are) (?:kept|preserved|left|not)|stays?|counts?|matters?)\b/i;

function isAskedIn(words: string, said: RegExp): boolean {
  return [...words.matchAll(new RegExp(said, `${said.flags}g`))].some(
    ({ 0: found, index }) => !DENIED.test(words.slice(0, index)) && !LEFT_ALONE.test(words.slice(index + found.length)),
  );
}

/** A Python function builds a list, though its sentences promise an iterator or all its tests have to make a list of its result. */
export function isEager(name: string, words: string, tests: string[], body: string): boolean {
  const isListed = (test: string) => test.includes(`list(${name}(`);
  const isLazy = PROMISES_ITERATOR.test(words) || (tests.length > 0 && tests.every(isListed));
  return isLazy && RETURNS_LIST.test(body);
}

/** `code` holds all that the function uses, and no comments. */
export function unheededIn(words: string, code: string): string[] {
  const rules = words.replace(NOT_FOR_CODE, '');
  const { numbers, texts } = new Rules(rules).named;
  const results = [...rules.matchAll(GIVEN_TEXT)].map(([, , text = '']) => text.replace(/^\P{L}+|\P{L}+$/gu, ''));
  const [spelled, lower] = [spelledIn(code), code.toLowerCase()];
  return [
    ...numbers.filter((number) => number > 1 && !spelled.has(String(number))).map(String),
    ...[...new Set([...texts, ...results])].filter((text) => !lower.includes(text.toLowerCase())),
    ...missedBoundaries(rules, code).map((number) => `the boundary at ${number}`),
    ...OPERATIONS.filter(([, said, done]) => isAskedIn(rules, said) && !done.test(code)).map(([name]) => name),
  ];
}
