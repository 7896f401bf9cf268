// What a design's words say of a function's inputs and results.

import { either, escapePattern } from '../../system/patterns.ts';
import type { Named, Trait } from './traits.ts';

const NOT_THERE =
  /\b(?:unknown|invalid|any other|anything else|missing|absent|lacks|without an?|no such|not (?:found|in|there|on|an?)|no(?:body| one)|never (?:been )?\w+ed)\b/i;
/** As in "hens that laid none", which may be an empty list or a zero. */
const HAS_NONE = /\b(?:that|who|which) \w+ (?:none|nothing)\b/;
/** The words by which a design makes a rule for inputs with a trait. */
const CUES: Partial<Record<Trait['kind'], RegExp>> = {
  empty: either(
    [
      HAS_NONE,
      /(?<!\b(?:(?:gives|returns|or) an|never) )\bempty\b|\bthere (?:are|is) no(?:ne)?\b|\b(?:does|do) nothing\b|\b(?:with no|for none)\b/,
    ],
    'i',
  ),
  unknown: NOT_THERE,
  missing: NOT_THERE,
  repeated: /\b(?:already|again|twice|duplicates?|repeat\w*|once|as often|several times|unique|distinct)\b/i,
  tie: /\b(?:several(?! times)|tie[sd]?|equal(?:ly)?|first of them|the same)\b/i,
  spaces:
    /\b(?:blank|trim|strip|(?:surrounding|leading|trailing|extra|only(?: of)?) (?:white ?)?space|spaces? around)/i,
  order: /\b(?:sort|alphabetic|[ad]e?scending|(?:low|small|earli|high|larg|lat)e?st first)/i,
  zero: either([HAS_NONE, /\b(?:zero|(?:not|be) positive|0 or less)\b|\b(?:below|less than) 1\b/], 'i'),
  negative: /(?<!never )\b(?:negative|(?:not|be) positive|0 or less|(?:below|less than) (?:zero|0))\b/i,
  case: /\bcase\b(?<!\b(?:in|this|that) case)|(?:low|upp)ercase|\bcapital/i,
  comparison: /\b(?:than|above|below|before|after|exceed|enough|insufficient|fewer|outside|between)/i,
};
/** The words by which it rules out a result with a trait. */
const RULED_OUT: Record<string, RegExp> = {
  fraction: /\b(?:round(?:s|ed)?|whole|integer)\b/i,
  negative: /\b(?:never|not?|at least)\b|\b0\b|\bzero\b/i,
  'order falls': /\b(?:sort|alphabetic|ascending|(?:lowest|smallest|earliest) first)/i,
  'order rises': /\b(?:descending|(?:highest|largest|latest) first)/i,
  repeated: /\b(?:once|unique|distinct|duplicate|different)/i,
  'value undefined': /\bnull\b/,
  'case capitals': /(?<!upper(?: and| or|) ?)\blower[- ]?case/i,
};
/** None of a quotation or an example. */
const NUMBER = /(?<![\w.,'"(-]|(?:,|→|[=-]>|==) `?)\d+(?:\.\d+)?(?![\w'")-]|[.,:]\d)/g;
/** One that a rule gives, as in "0 for an empty list". */
const GIVEN_NUMBER = /\b(?:gives?|returns?|scores?|as|back to|has) `?[01]\b|\b[01]`? (?:for|if|when)\b/gi;
/** A word such as "owner", or a mark such as `#`. */
const QUOTED = /(?<![\w([])(["'])(\p{L}[\w-]{1,20})\1|(?<![\w`'"])[`'"]+([^\w\s`'"()[\]{}]{1,3})[`'"]/gu;
const MAX_QUOTED = 6;
const NULLABLE = /`(\w+)` (?:(?:is|(?:may|can) be|of) |is [^.;`]{1,60}\bor )`?(?:None|null)\b/g;

/** The rules that the design's words make for one function. */
export class Rules {
  /** The values that they speak of. */
  readonly named: Named;
  readonly #words: string;
  readonly #nullable: (string | undefined)[];

  /** What may be null is mostly said once, in the `general` sentences. */
  constructor(words: string, general = '') {
    const inputs = words.replace(GIVEN_NUMBER, ' ').replace(/\b(?:exactly|only|just) one\b/gi, '1');
    this.#words = words;
    this.#nullable = [...`${words}\n${general}`.matchAll(NULLABLE)].map(([, name]) => name);
    this.named = {
      numbers: [...new Set(inputs.match(NUMBER))].map(Number),
      texts: [...new Set([...words.matchAll(QUOTED)].map(([, , word, mark]) => word ?? mark ?? ''))].slice(
        0,
        MAX_QUOTED,
      ),
    };
  }

  /** Whether they make one for inputs with this kind of trait. */
  speakOf(kind: Trait['kind']): boolean {
    return sentencesOn(kind, this.#words).length > 0;
  }

  /** Whether they say that the parameter or field at this place may be null. */
  allowNull(place: string): boolean {
    const [, name] = /(\w+)\)?$/.exec(place) ?? [];
    return this.#nullable.includes(name);
  }

  ruleOut({ kind, detail }: Trait): boolean {
    return (RULED_OUT[`${kind} ${detail}`] ?? RULED_OUT[kind])?.test(this.#words) ?? false;
  }

  /** Whether the clause on a kind of input gives this result, as "0 for an empty list" does. */
  give(result: string, kind: Trait['kind']): boolean {
    const bare =
      result === "''" ? 'empty (?:string|text)' : escapePattern(result.replace(/^(?:throws|raises) |\.0$|'/g, ''));
    const literal = new RegExp(`(?<![\\w.-])${bare}(?!\\w|\\.\\d)`);
    const clauses = this.#words.replace(/,? (?:and|but|or else|otherwise) /g, '\n');
    return sentencesOn(kind, clauses).some((each) => literal.test(each));
  }

  /** Whether they say what a range means that is the wrong way round. */
  allowReversal(): boolean {
    return /\b(?:if|when|unless)\b[^.]*\b(?:before|after|earlier|later|less|greater|smaller|larger)\b|\b(?:revers|swap|wrap)/i.test(
      this.#words,
    );
  }
}

export function speaksOfErrors(words: string): boolean {
  return /\b(?:throw|raise|error|reject|refus)/i.test(words);
}

/** The numbers, words, quoted words and marks of some code, which tell whether it heeds a value that a rule names. */
export function spelledIn(code: string): Set<string> {
  const plain = code.replace(/(?<=\d)_(?=\d)/g, '');
  return new Set([...(plain.match(/\d+(?:\.\d+)?|\w+|\S/g) ?? []), ...(plain.match(/(?<=['"])[\w-]+(?=['"])/g) ?? [])]);
}

/** The sentences that make a rule for a kind of input, without the words that do. */
function sentencesOn(kind: Trait['kind'], words: string): string[] {
  const cue = CUES[kind];
  return words.split(/\n|(?<=[.;]) /).flatMap((sentence) => (cue?.test(sentence) ? sentence.replace(cue, ' ') : []));
}
