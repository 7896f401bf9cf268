/**
 * Why code that most samples agree with may still be wrong. `dissent`: a few differ, or they differ only on an extreme.
 * `edge`: the design names a case that nothing tries. `near-miss`: a small change of the code would pass too.
 * `unusual`: the call is unlike all that were tried.
 */
export const PRECAUTIONS = ['dissent', 'edge', 'near-miss', 'unusual'] as const;

/**
 * `disagreement`: samples that pass everything give different results. `untested`: nothing stands behind the function.
 * `unconfirmed`: no other sample that passes agrees with the code.
 */
export const QUESTION_REASONS = ['disagreement', 'untested', 'unconfirmed', ...PRECAUTIONS] as const;

/** What a run may ask of one feature's author. */
export const MAX_QUESTIONS = 4;

/** A call whose result only the design's author knows. */
export interface Question {
  /** With literal arguments. The lines that make an object for it come first, each ended by a semicolon. */
  call: string;
  /** What the samples give, as literals or `throws X`. The first is that of the code in place. */
  results: string[];
  reason: (typeof QUESTION_REASONS)[number];
  /** How likely the answer is to show a fault, from 0 to 1. It only ranks the questions. */
  doubt?: number;
  /** The id of the function's item. */
  item: string;
}

/** A call that the author has answered for. Any result but "either" is in the design. */
export interface Answered {
  call: string;
  either?: boolean;
}
