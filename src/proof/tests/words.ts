// Names of tests and requirements as words, so that `test_fr_03` and "FR-3" are the same.

/** Lower-case words with a space around each, however the name joins them. A dot between digits stays. */
export function wordsOf(text: string): string {
  const split = text.normalize().replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{Lu}|\p{Lo})/gu, ' ');
  return ` ${split
    .toLowerCase()
    .replace(/(?:[^\p{L}\p{N}.]|(?<!\d)\.|\.(?!\d))+/gu, ' ')
    .trim()} `;
}

/** Finds `FR-03` in `test_fr_03` and `testFR3`, but not in `FR-030`, `NFR-03` or `FR-03.1`. */
export function idPattern(id: string): RegExp {
  const parts = wordsOf(id).trim().split(/[ .]/);
  return new RegExp(` ${parts.map((part) => part.replace(/^0*(?=\d)/, '0*')).join('[ .]')} `);
}

const FILLER = new Set(['', 'a', 'an', 'the', 'it', 'test', 'tests', 'should', 'shall', 'must', 'scenario']);
const SYNONYMS = new Map([
  ['req', 'requirement'],
  ['propertie', 'property'],
  ['prop', 'property'],
]);
const LEADING_ZEROS = /(?<![\d])0+(?=\d)/g;
const PLURAL_ENDING = /(?<=\p{L}{2}[^s])s$/u;

/** The words that tell what a name is about: no filler, no leading zeros, and "charges" as "charge". */
export function termsOf(text: string): string[] {
  return wordsOf(text)
    .split(' ')
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(LEADING_ZEROS, '').replace(PLURAL_ENDING, ''))
    .map((word) => SYNONYMS.get(word) ?? word);
}

/** Gives a function that tells whether the text has some terms, one after another. */
export function termFinder(text: string): (terms: string[]) => boolean {
  const own = ` ${termsOf(text).join(' ')} `;
  return (terms) => own.includes(` ${terms.join(' ')} `);
}
