// How likely an answer is to show a fault, in points. They only rank the calls against each other.

import { groupBy } from '../../system/groups.ts';

/** In characters. Nobody wants to answer for a longer call or result. */
export const LONGEST = 160;
/** Of one doubt. */
export const WORTH = {
  /** Of a call on which all samples differ from the code. */
  split: 40,
  misusedArgument: 20,
  /** A result that the design's words rule out. */
  ruledOut: 10,
  /** A trait that the design makes a rule for, or a text that the code has copied from a test. */
  ruled: 6,
  /** Less, since the design may not mean the input. */
  crash: 5,
  nearMiss: 3,
  /** A value that both the design and the code name. */
  named: 2.5,
  /** A look at the object that no test takes. */
  hint: 2,
  comparison: 1.5,
  plain: 1,
  result: 0.7,
};
/** What is left of the worth of each further doubt of one kind, and of all on a call that the design may not mean. */
const SHARES = { further: 0.3, strange: 0.3 };
/** The trouble of answering. */
const COSTS = { change: 0.6, character: 0.02 };

/** Roughly how often a question that no sample prompts shows a fault. For one that they do, it is their share. */
export const CHANCES = { untested: 1, unconfirmed: 0.4, edge: 0.1, 'near-miss': 0.05, unusual: 0.03 };
/** So many times as often where no rival vouches for the code, and for each question that comes before it. */
const TIMES = { alone: 4, further: 0.5 };

export function chanceOfFault(reason: keyof typeof CHANCES, backers: number, position: number): number {
  return CHANCES[reason] * (1 + (TIMES.alone - 1) / (1 + backers)) * TIMES.further ** position;
}

interface Asked {
  call: string;
  /** How many things have been changed in a known call. */
  changes?: number;
  isStrange?: boolean;
}

/** What is left of anything that speaks for a call. */
export function shareOf({ isStrange }: Pick<Asked, 'isStrange'>): number {
  return isStrange ? SHARES.strange : 1;
}

/** What an answer that settles these doubts is worth, less the trouble of giving it. */
export function gainOf(asked: Asked, doubts: { kind?: string; worth: number }[]): number {
  const { call, changes = 0 } = asked;
  const worth = [...groupBy(doubts, (doubt) => doubt.kind ?? doubt).values()]
    .flatMap((some) => some.toSorted((a, b) => b.worth - a.worth).map(({ worth }, at) => worth * SHARES.further ** at))
    .reduce((sum, each) => sum + each, 0);
  return worth * shareOf(asked) - changes * COSTS.change - call.length * COSTS.character;
}
