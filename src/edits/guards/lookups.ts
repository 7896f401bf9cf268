import { isValue, type Token, uses } from './tokens.ts';

/** What code tells its inputs apart by. */
export interface Lookups {
  /** The values that it compares something with, and the keys of its tables. */
  keys: Token[];
  /** Whether it does anything else with these names. */
  computesWith(names: readonly string[]): boolean;
}

// These match an outline of the code, which has a word for each token: `V` for a value and `N` for a name.
const KEPT_WORDS =
  /^(?:case|when|in|is|to|of|includes|contains|[eE]quals\w*|(?:starts|ends)[wW]ith|switch|match|get|typeof)$/;
const ONE = '(?:- )?V';
const LIST = `${ONE}(?: [,|] ${ONE})*`;
const GROUP = `(?:[[({] ${LIST}(?: ,)? [\\])}]|${ONE})`;
const KEY_PLACES = [
  `(?<!typeof N [=!]{0,2})(?:[=!]==?|\\bin|\\bis|\\b(?:[eE]quals\\w*|(?:starts|ends)[wW]ith) \\() (?<key>${GROUP})`,
  `\\b(?:case|when) (?<key>${GROUP}(?: [,|] ${GROUP})*)`,
  `(?<key>${GROUP}(?: \\| ${ONE})*) (?:[=!]==?|[=-]>|to\\b|\\. (?:includes|contains|[eE]quals))`,
  `(?<=[{,] )(?<key>${GROUP}|N) :`,
  // The pairs that a map is made from.
  `(?<=[[,] [[(] )(?<key>${ONE})(?= , ${ONE} [\\])])`,
  `(?<=\\bof \\( (?:${ONE} , ${ONE} , )*)(?<key>${ONE})`,
].map((source) => new RegExp(source, 'dg'));
const LOOKED_UP =
  /(?:[=!]==?|\[|\b(?:switch|match|case|when|get|includes|contains|[eE]quals\w*)(?: \()?) $|^ (?:[=!]==?|in|is|\. [eE]quals)/;
const CONTEXT_CHARS = 24;

function shapeOf(token: Token): string {
  if (isValue(token)) return 'V';
  return token.kind === 'word' && !KEPT_WORDS.test(token.text) ? 'N' : token.text;
}

export function lookupsIn(code: readonly Token[]): Lookups {
  const tokenAt = new Map<number, Token>();
  let outline = '';
  for (const token of code.filter(({ kind, text }) => kind !== 'sign' || text !== '\n')) {
    tokenAt.set(outline.length, token);
    outline += `${shapeOf(token)} `;
  }
  const keys = new Set<Token>();
  for (const match of KEY_PLACES.flatMap((place) => [...outline.matchAll(place)])) {
    const [start, end] = match.indices?.groups?.key ?? [0, 0];
    for (let at = start; at < end; at++) {
      const token = tokenAt.get(at);
      if (token && token.kind !== 'sign') keys.add(token);
    }
  }
  const isLookedUp = (at: number) =>
    LOOKED_UP.test(outline.slice(Math.max(0, at - CONTEXT_CHARS), at)) ||
    LOOKED_UP.test(`${outline.slice(at + 1, at + CONTEXT_CHARS)}.`);
  return {
    keys: [...keys],
    computesWith: (names) => [...tokenAt].some(([at, token]) => uses(token, names) && !isLookedUp(at)),
  };
}
