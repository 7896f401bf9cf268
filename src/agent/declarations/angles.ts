// A small model tends to forget the same rule in every sample. Led into that rule, it often writes it.

import type { Target } from './step.ts';

/** Outside backticks, of which an even number then follows. */
const CLAUSE_END = /(?:(?<=[.;])\s+|, (?=but |unless |except |or |and otherwise ))(?=(?:[^`]*`[^`]*`)*[^`]*$)/;
/** A docstring's parts, such as `Args:` and `@param`, and the names in them. */
const LABELLED = /^(?:[@:]param|(?:Args|Parameters|Returns|Examples?|See also|\*{0,2}[a-z_]\w*): )/;
const MAX_CASES = 2;
/** In characters. */
const LONGEST = { clause: 160, remark: 320 };

/** One way to begin the reply. All share one prompt, since a CPU reads slowly. */
export interface Angle {
  /** Words of the design that stand as a comment at the start of the body, until the reply is complete. */
  remark?: string;
  /** What the first statement starts with. */
  firstWord?: string;
}

/** Of a step's notes, leaving out sketches of code. */
function clausesOf(notes: string[]): string[] {
  return notes.filter((note) => !note.includes('\n')).flatMap((note) => note.split(CLAUSE_END));
}

/** The first clause gives the main case, which the tests are likely to cover. The others are exceptions to it. */
function specialCases(notes: string[]): string[] {
  return clausesOf(notes)
    .slice(1)
    .filter((clause) => !LABELLED.test(clause))
    .filter((clause) => clause.length <= LONGEST.clause && clause.split(' ').length > 2)
    .slice(0, MAX_CASES);
}

/** The plain way comes first. */
export function anglesOn({ kind, owner }: Target, notes: string[]): Angle[] {
  const words = clausesOf(notes).join(' ');
  if (kind !== 'function' || !words) return [{}];
  return [
    {},
    ...specialCases(notes).map((remark) => ({ remark, firstWord: 'if' })),
    // One expression is often right where a loop went wrong. A method may have nothing to return.
    ...(words.length <= LONGEST.remark ? [{ remark: words, firstWord: owner ? undefined : 'return' }] : []),
  ];
}

/** A small model copies the body of a function that it is shown, unless it has just been told to call it. */
export function calling(helpers: string[], angle: Angle): Angle {
  const request = `Call ${helpers.map((name) => `${name}()`).join(' and ')}.`;
  return { ...angle, remark: [angle.remark, request].filter(Boolean).join(' ') };
}
