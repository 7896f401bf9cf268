import { THROWS } from '../questions/rows.ts';
import type { Materials } from './prompt.ts';
import type { Piece, Step } from './step.ts';

/** Not what a function is said not to throw or to have thrown so far, nor what another throws in a condition. */
const NAMED_ERROR =
  /(?<!(?:\b(?:if|when|(?:can)?not|never|no|than|today|currently|now)|n['’]t)\b[^,.;]{0,80})\b(?:raise|throw)s? (?:an? )?`?(\w*(?:Error|Exception))\b/gi;

/** An error that the design gives for a step, which no test expects and this code has no way to throw. */
export function unthrownError(step: Step, piece: Piece, { notes, coverage, bench }: Materials): string | undefined {
  if ([piece, ...(piece.helpers ?? [])].some(({ code }) => THROWS.test(code))) return undefined;
  const tests = coverage.casesOf(step).map(({ text }) => text);
  const isCovered = (error: string) =>
    tests.some((text) => text.includes(error)) ||
    [...bench.related].some((file) =>
      new RegExp(`\\b(?:raise|throw)(?: new)? ${error}\\b`).test(bench.habits.read(file) ?? ''),
    );
  const named = [...notes.of(step).join('\n').matchAll(NAMED_ERROR)].map(([, error = '']) => error);
  return named.find((error) => /^[A-Z]/.test(error) && !isCovered(error));
}
