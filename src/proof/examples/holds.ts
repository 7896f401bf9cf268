import type { Example, Expected, ExpectedValue } from '../../design/claims/examples/claim.ts';
import { isLiteral } from '../../design/claims/examples/expression.ts';
import { type Answer, type Comparison, compare, matchesWithGaps } from './compare.ts';
import type { Outcome, Value } from './protocol.ts';

type Returned = Outcome & { kind: 'returned' };
type Threw = Outcome & { kind: 'threw' };

/** These tell of a mistake in the code, so they are not the error that a bare "throws" asks for. */
const MISTAKES = ['ReferenceError', 'NameError', 'NotImplementedError', 'AttributeError'];
const ADDRESS = / at 0x[\da-f]+/i;

/** Whether what a call did is what its example says. */
export function holds(example: Example, outcome: Returned | Threw, how: Comparison): Answer {
  const { expected } = example;
  if (outcome.kind === 'threw') {
    if (expected.kind === 'throws') return isThrown(expected, outcome, example);
    // Words such as "an error" may mean just that.
    return expected.kind === 'value' && !expected.isVerbatim && !isValue(expected) ? undefined : false;
  }
  if (expected.kind === 'truthy') return outcome.isTruthy === expected.value;
  if (expected.kind === 'value')
    return isReturned(expected, outcome, example, { ...how, tolerance: expected.tolerance, isCode: isCode(example) });
  // "→ ParseError" may be an error that is returned.
  return outcome.value.type === 'object' && outcome.value.class === expected.error ? undefined : false;
}

function isCode({ notation }: Example): boolean {
  return notation === 'assertion' || notation === 'doctest';
}

function isValue({ value }: ExpectedValue): boolean {
  return value !== undefined && value.type !== 'name';
}

function isThrown({ error, message, pattern }: Expected & { kind: 'throws' }, threw: Threw, example: Example): Answer {
  const isOfClass =
    error && error !== 'Error' && error !== 'Exception' ? threw.classes.includes(error) : !isMistake(threw);
  if (!isOfClass) return false;
  if (message !== undefined && !threw.message.includes(message)) return isCode(example) || !error ? false : undefined;
  try {
    return (
      pattern === undefined ||
      new RegExp(pattern).test(threw.message) ||
      (new RegExp(pattern, 'i').test(threw.message) && undefined)
    );
  } catch {
    // Python has patterns that JavaScript cannot read.
    return undefined;
  }
}

function isMistake({ classes, message }: Threw): boolean {
  return classes.some((name) => MISTAKES.includes(name)) || /not (?:yet )?implemented/i.test(message);
}

function isReturned(expected: ExpectedValue, outcome: Returned, example: Example, how: Comparison): Answer {
  const { value: got } = outcome;
  const { notation } = example;
  const isNothing = got.type === 'undefined' || (got.type === 'null' && how.family === 'python');
  if (outcome.isEqual || isDisplayedAs(expected.text, outcome, example, isNothing)) return true;

  const wanted = expected.value && isLiteral(expected.value) ? (expected.value as Value) : outcome.wanted;
  if (wanted?.type === 'ellipsis') return undefined;
  const mayBeUnquoted = notation === 'cell' && got.type === 'string' && got.text === expected.text;
  if (wanted) return mayBeUnquoted ? undefined : compare(wanted, got, how);
  if (textsOf(outcome).includes(expected.text)) return true;
  const isComparable =
    notation === 'doctest'
      ? !ADDRESS.test(expected.text)
      : got.type === 'string' || (isNothing && notation !== 'comment');
  return expected.isVerbatim && isComparable ? false : undefined;
}

/** Whether a text is what appears at a prompt, or from `print`, as doctest compares them. */
function isDisplayedAs(text: string, outcome: Returned, { notation, isPrinted }: Example, isNothing: boolean): boolean {
  if ((notation !== 'doctest' && !isPrinted) || !/[^.…\s]/.test(text.replace(/^[[{(](.*)[)}\]]$/s, '$1'))) return false;
  const shown = isNothing ? '' : outcome.shown;
  return matchesWithGaps(
    squeezed(text),
    squeezed(`${outcome.printed ?? ''}${(isPrinted ? outcome.asText : shown) ?? ''}`),
  );
}

/** The ways in which someone may write it without quotes. */
function textsOf({ value, shown }: Returned): (string | undefined)[] {
  if (value.type === 'object') return value.texts;
  return [value.type === 'string' ? value.text : shown];
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
