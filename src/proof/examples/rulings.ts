// What the outcomes of a session's steps say about its examples.

import { familyOfFile } from '../../code/graph/fact.ts';
import type { Claim } from '../../design/claim.ts';
import { evidenceOf } from '../../gap/ruling.ts';
import type { Item } from '../../gap/verdict.ts';
import { isSecretName } from '../../project/secrets/names.ts';
import type { Answer } from './compare.ts';
import { formatThrown, formatValue } from './format.ts';
import { holds } from './holds.ts';
import type { PlannedSession, PlannedStep, Runnable, Unrunnable } from './plan.ts';
import type { Family, Outcome, Value } from './protocol.ts';
import { describeObstacle, describeStop } from './reasons.ts';
import type { Outcomes } from './run.ts';

export interface ExampleResult extends Pick<Item, 'status' | 'code' | 'reason' | 'evidence' | 'cause'> {
  /** The ids of the design's items for what it calls. */
  calls: string[];
  /** What it gave, as a literal of the code's language or as `throws X`. */
  got?: string;
  /** It looped, exited or printed without end. */
  isRunaway?: boolean;
}

const SPEAKS_OF_ROUNDING = /round|decimal|fixed|precision|nearest|반올림/i;
const RUNAWAY = ['time', 'exit', 'output', 'skipped'];

/** The ids of the functions that the design describes as rounding. */
export function roundingItems(claims: readonly Claim[]): string[] {
  return claims.flatMap((claim) => ('source' in claim && SPEAKS_OF_ROUNDING.test(claim.source) ? claim.id : []));
}

export function unrun({ obstacle }: Unrunnable): ExampleResult {
  const common = { ...describeObstacle(obstacle), evidence: [], calls: [] };
  if (!('unbuilt' in obstacle)) return { ...common, status: 'unverified' };
  const { status, id, reason } = obstacle.unbuilt;
  return status === 'waived' ? { ...common, status, code: 'waived', reason } : { ...common, status, cause: id };
}

/** In the order of the session's runnable examples. */
export function rulings(
  { steps, runnable }: PlannedSession,
  outcomes: Outcomes,
  rounding: ReadonlySet<string>,
): ExampleResult[] {
  const mishaps = steps.filter(
    (step) => outcomes.get(step)?.kind === 'stopped' || (!step.isChecked && outcomes.get(step)?.kind === 'threw'),
  );
  const order = new Map(steps.map((step, at) => [step, at]));
  return runnable.map((example) => {
    const { linked } = example.step;
    const earlier = mishaps.filter((step) => (order.get(step) ?? 0) < (order.get(example.step) ?? 0));
    const feedsIt = (step: PlannedStep) =>
      !step.isChecked && [step.binds, ...step.linked.variables].some((name) => linked.variables.includes(name ?? ''));
    const broken = earlier.find(feedsIt);
    const isUnsure =
      example.isUnsure ||
      earlier.some(
        (step) => outcomes.get(step)?.kind === 'stopped' && (!step.isChecked || linked.variables.length > 0),
      );
    const isRounded = SPEAKS_OF_ROUNDING.test(example.claim.name) || linked.items.some(({ id }) => rounding.has(id));
    const outcome = outcomes.get(broken ?? example.step) as Outcome;
    const calls = linked.items.map(({ id }) => id);
    return {
      ...ruling({ ...example, isUnsure }, outcome, broken, isRounded),
      calls,
      evidence: linked.facts.slice(0, 1).map(evidenceOf),
    };
  });
}

function hasLazyPart(value: Value): boolean {
  if ('items' in value) return Boolean(value.isLazy) || value.items.some(hasLazyPart);
  return 'entries' in value && value.entries.flat().some(hasLazyPart);
}

function ruling(
  example: Runnable,
  outcome: Outcome,
  broken: PlannedStep | undefined,
  isRounded: boolean,
): Omit<ExampleResult, 'calls' | 'evidence'> {
  if (outcome.kind === 'stopped') {
    const { code } = outcome.stop;
    return {
      status: 'unverified',
      code: `example-${code}`,
      reason: describeStop(outcome.stop),
      isRunaway: RUNAWAY.includes(code),
    };
  }
  const { claim, step } = example;
  const family = familyOfFile(step.linked.facts[0]?.file ?? '') as Family;
  const got = outcome.kind === 'threw' ? formatThrown(outcome, family) : formatValue(outcome.value, family);
  const answer: Answer = broken ? false : holds(claim, outcome, { family, isRounded });
  if (answer) return { status: 'met', code: 'example-holds', reason: '', got };

  const did =
    outcome.kind === 'threw'
      ? `${got}${outcome.message && ` (${outcome.message})`}`
      : `gives ${got}${hasLazyPart(outcome.value) ? ' (with an iterator for a list)' : ''}`;
  const contrast = `${broken ? `\`${broken.text}\`` : 'it'} ${did} where the design has ${claim.expected.text}`;
  const doubt = answer === undefined ? 'the two cannot be compared for sure' : doubtOf(example, outcome);
  if (doubt) return { status: 'unverified', code: 'example-unsure', reason: `${contrast}, but ${doubt}`, got };
  return { status: 'gap', code: 'example-false', reason: contrast, got };
}

function doubtOf({ claim, step, isUnsure }: Runnable, outcome: Outcome): string | undefined {
  const secret = outcome.unset?.find(isSecretName);
  if (secret) return `it reads ${secret}, which no example is given`;
  const needed = outcome.kind === 'threw' ? outcome.unset?.find((name) => outcome.message.includes(name)) : undefined;
  if (needed) return `${needed} is not set`;
  // In `list.push(3) // [1, 2, 3]` the comment shows the variable.
  const isNothing = outcome.kind === 'returned' && ['undefined', 'null'].includes(outcome.value.type);
  const mayShowState =
    claim.notation === 'comment' && isNothing && step.linked.variables.length > 0 && /^[[{]/.test(claim.expected.text);
  return isUnsure || outcome.isUnsure || mayShowState ? 'the example may need more than its call gives' : undefined;
}
