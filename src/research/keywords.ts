const MAX_WORDS = 24;
/** A stem this long may end in anything; a shorter one only in an inflection, so that `port` is not `portion`. */
const OPEN_STEM_LENGTH = 5;
const UNSPACED_SCRIPT = /[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const WORD = /[a-z\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+|\d{2,}|[^\P{L}\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+/gu;
/** The colon of `localhost:8080`, which names a port without the word. */
const BEFORE_PORT = /:(?<=(?:localhost|\.\d{1,3}):)(?=\d{2})/g;

const STOP_WORDS = new Set(
  `a about after all also an and any are as at be been before being but by called can could did do does done each
  explain for from get gets give gives had happen happens has have here how i if in into is it its just long look many
  may me might much must my no not of on one or our please project repo repository codebase should show so some such
  tell than that the their them then there these they this those to too under up us use used uses using was we were what
  when whenever where whether which while who whose why will with would you your`.split(/\s+/),
);

/** Words that questions spell out and code abbreviates, or that programmers use for one another. */
const SYNONYMS = [
  'max maximum limit most',
  'min minimum least',
  'folder directory dir',
  'env environment',
  'config configuration setting',
  'arg argument param parameter',
  'flag option',
  'db database',
  'auth authentication',
  'delete remove',
  'write written wrote',
  'keep kept',
  'find found',
  'send sent',
  'build built',
  'choose chosen',
  'width wide',
  'store save',
  'millisecond ms',
  'message msg',
  'number count num',
  'temporary temp tmp',
  'character char',
  'license licence',
  'color colour',
  'guess estimate',
].map((group) => group.split(' ').map(stemOf));

/** Text as it is searched: identifiers split into their words, in lower case, with its lines where they were. */
export function searchable(text: string): string {
  return text
    .normalize('NFC')
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z]{2})/g, '$1 $2')
    .replace(BEFORE_PORT, ' port ')
    .toLowerCase();
}

export function stemOf(word: string): string {
  if (word.length <= 3) return word;
  const singular = word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
  const stem = singular
    .replace(/(?<=.{3})(?:ied|ing|ed)$|(?<=.{5})(?:ation|ion|ment|(?<=ic)ally|ly|er)$/, '')
    .replace(/(?<=.{3})[ey]$/, '');
  return /(?:ing|ed)$/.test(singular) ? stem.replace(/(?<=.{2})([^lsfz])\1$/, '$1') : stem;
}

/** The stems of a text's meaningful words, in order. Scripts without spaces between words give pairs of letters. */
function stemsOf(text: string): string[] {
  return (searchable(text).match(WORD) ?? []).flatMap((word) => {
    if (UNSPACED_SCRIPT.test(word)) return [...word].slice(1).map((letter, index) => [...word][index] + letter);
    return word.length < 2 || STOP_WORDS.has(word) || STOP_WORDS.has(word.replace(/(?<=...)s$/, ''))
      ? []
      : [stemOf(word)];
  });
}

export interface Keywords {
  /** The stem of each word. */
  words: string[];
  /** Stems that follow one another in the text, joined by a space. */
  phrases: string[];
  /** Identifiers, split into their words: `with lock` for `withLock`. */
  names: string[];
}

/** What to search for. Of a long text, the words that it uses most. */
export function keywordsOf(text: string): Keywords {
  const stems = stemsOf(text.replace(/\S{200,}/g, ' '));
  const uses = new Map<string, number>();
  for (const stem of stems) uses.set(stem, (uses.get(stem) ?? 0) + 1);
  const words = [...uses].sort((a, b) => b[1] - a[1]).map(([stem]) => stem);
  const kept = words.slice(0, MAX_WORDS);
  const pairs = stems.slice(1).map((stem, index) => [stems[index] ?? '', stem]);
  const phrases = pairs.filter((pair) => pair.every((stem) => kept.includes(stem))).map((pair) => pair.join(' '));
  const names = namesIn(text)
    .map(
      (name) =>
        searchable(name)
          .match(/[a-z\d]{1,40}/g)
          ?.slice(0, 8)
          .join(' ') ?? '',
    )
    .filter(Boolean)
    .slice(0, MAX_WORDS);
  return { words: kept, phrases: [...new Set(phrases)].slice(0, MAX_WORDS), names };
}

/** The identifiers in prose: words in backticks or before parentheses, and those in camelCase or snake_case. */
export function namesIn(text: string): string[] {
  const names = [...text.matchAll(/[A-Za-z_$][\w$]*/g)].filter(({ 0: word, index }) => {
    const after = text[index + word.length];
    return /[a-z][A-Z]|[^_]_[^_]/.test(word) || after === '(' || (text[index - 1] === '`' && after === '`');
  });
  return [...new Set(names.map(([word]) => word))];
}

/** Finds a word or a phrase of `Keywords` in searchable text. */
export function patternFor(keyword: string): RegExp {
  return new RegExp(keyword.split(' ').map(wordSource).join('[-_ .]{1,2}'));
}

function wordSource(stem: string): string {
  const spellings = (SYNONYMS.find((group) => group.includes(stem)) ?? [stem]).map((written) => {
    const each = written.replace(/[^\p{L}\d]/gu, '');
    if (UNSPACED_SCRIPT.test(each)) return each;
    if (/^\d/.test(each)) return `${each}(?<!\\d${each})(?!\\d)`;
    const ending =
      each.length >= OPEN_STEM_LENGTH ? '[a-z]{0,12}' : `(?:[ey]|i?e?s|${each.at(-1)}?(?:i?ed|ing|er)s?)?(?![a-z])`;
    // The look behind comes after the letters, so that the engine can skip ahead to them.
    return `${each}(?<![a-z]${each})${ending}`;
  });
  return `(?:${spellings.join('|')})`;
}
