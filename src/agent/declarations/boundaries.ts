// "Under 53" and `< 53` part the numbers at the same place. `<= 53` does not.

const NUMBER = /(?<![\w.])\d+(?:\.\d+)?(?![\w.]\d|\w)/g;
const SMALLER = 'less|fewer|lower|smaller|shorter|lighter|younger|colder';
const LARGER = 'more|greater|higher|larger|longer|heavier|older|warmer';
/** What stands before or after a number that goes with those above it, or below it. A "not" changes nothing about that. */
const SIDES = {
  above: {
    words: [`\\b(?:under|below|at least|(?:${SMALLER}) than) $`, `^ (?:\\w+ )?or (?:over|above|${LARGER})\\b`],
    code: ['(?:<|>=) ?$', '^ ?(?:>|<=)(?!=)'],
  },
  below: {
    words: [`\\b(?:over|above|at most|exceeds?|(?:${LARGER}) than) $`, `^ (?:\\w+ )?or (?:under|below|${SMALLER})\\b`],
    code: ['(?:[^=-]>|<=) ?$', '^ ?(?:<|>=)(?!=)'],
  },
};
const NEARBY = 20;
/** Code that fills something checks before it adds, and so one short of the limit. */
const FILLS = /\b(?:push|append|add|unshift|insert)\(|\+=|\+\+/;

/** The numbers that the code does nothing with but compare, and always on the other side than the words put them. */
export function missedBoundaries(words: string, code: string): string[] {
  const [said, done] = [sidesIn(words, 'words'), sidesIn(code, 'code')];
  return [...said].flatMap(([number, sides]) => {
    const [side, ...others] = sides.filter(Boolean);
    const isClear = side && others.every((each) => each === side) && !(side === 'below' && FILLS.test(code));
    return isClear && done.get(number)?.every((each) => each && each !== side) ? number : [];
  });
}

/** For each number, the side that each of its mentions puts it on, if any. */
function sidesIn(text: string, kind: 'words' | 'code'): Map<string, (string | undefined)[]> {
  const found = new Map<string, (string | undefined)[]>();
  for (const { 0: number, index } of text.matchAll(NUMBER)) {
    const around = [text.slice(Math.max(0, index - NEARBY), index), text.slice(index + number.length)];
    const [side] =
      Object.entries(SIDES).find(([, signs]) =>
        signs[kind].some((sign, at) => new RegExp(sign, 'i').test(around[at] ?? '')),
      ) ?? [];
    found.set(number, [...(found.get(number) ?? []), side]);
  }
  return found;
}
