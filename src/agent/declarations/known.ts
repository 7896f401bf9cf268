import type { Parameter } from '../../code/facts.ts';
import { quotedIn } from '../../code/syntax/words.ts';
import { callsName, formatProbe, type Probe } from '../../proof/examples/probe.ts';
import type { Family } from '../../proof/examples/protocol.ts';
import { guessedCalls } from '../questions/guesses.ts';
import { knownCalls } from '../questions/known-calls.ts';
import type { Calls } from './calls.ts';
import type { Materials } from './prompt.ts';
import { type EditedFile, fieldsOf, findDeclaration, topLevel } from './source.ts';
import { callName, type Step } from './step.ts';

/** Enough to tell what the tests try, in calls and in characters of one. */
const MOST = { calls: 60, length: 800 };
const SAYS_LITTLE = /^(?:throws|raises|None$)|\b(?:undefined|NaN|nan)\b/;

/** The calls that a step's questions start from. */
export interface Known {
  /** The step itself or, if no test calls it, one that uses it. */
  called: Step;
  parameters: Parameter[];
  /** Those that tests and examples make, or else a guess. */
  probes: Probe[];
  isGuess: boolean;
  /** All those of its class, and their calls. */
  methods: Step[];
  related: Probe[];
  /** The fields of its class that the design speaks of, and that none of those calls looks at. */
  unseen: string[];
}

export async function knownOf(
  step: Step,
  source: EditedFile,
  family: Family,
  { steps, materials: { coverage, notes }, calls }: { steps: Step[]; materials: Materials; calls: Calls },
): Promise<Known> {
  const exported = topLevel(source).filter(({ exported, kind }) => exported && kind === 'function');
  const designed = new Set([...steps, ...exported].map(({ name, owner }) => owner ?? name));
  for (const { name, access } of steps) if (access === 'getter') designed.add(name);
  const callsOf = (each: Step) =>
    coverage
      .casesOf(each)
      .flatMap((test) => knownCalls(test, designed, source.language.lexicon))
      .filter((probe) => probe.some((line) => callsName(callName(each), line)));
  const users = steps.filter((each) => coverage.usedBy(each).includes(step));
  const called = [step, ...users].find((each) => callsOf(each).length > 0);
  const { owner } = called ?? step;
  const methods = steps.filter((each) => owner && each.owner === owner);
  const related = fewOf(methods.flatMap(callsOf));
  const quoted = methods.flatMap((each) => notes.of(each)).flatMap(quotedIn);
  const isSeen = (name: string) => related.flat().some((line) => callsName(name, line));
  return {
    called: called ?? step,
    parameters: called && called !== step ? [] : parametersOf(source, step.name, step.owner),
    probes: called ? fewOf(callsOf(called)) : await guessedCall(step, source, family, calls),
    isGuess: !called,
    methods,
    related,
    unseen: fieldsOf(source, owner).filter((name) => quoted.includes(name) && !isSeen(name)),
  };
}

/** Each once. */
export function fewOf(probes: Probe[]): Probe[] {
  const byText = new Map(probes.map((probe) => [formatProbe(probe, 'python'), probe]));
  return [...byText].flatMap(([text, probe]) => (text.length <= MOST.length ? [probe] : [])).slice(0, MOST.calls);
}

/** The first guess of which the code makes something. */
async function guessedCall({ name, owner }: Step, source: EditedFile, family: Family, calls: Calls): Promise<Probe[]> {
  const type = owner
    ? { name: owner, parameters: parametersOf(source, source.dialect.constructorName, owner) }
    : undefined;
  const guesses = guessedCalls(
    { name, parameters: parametersOf(source, name, owner), owner: type },
    family === 'python',
  );
  const results = await calls.evaluate(guesses.map((probe) => ({ call: formatProbe(probe, family) })));
  return guesses.filter((_, at) => !SAYS_LITTLE.test(results[at] ?? 'undefined')).slice(0, 1);
}

function parametersOf(source: EditedFile, name: string | undefined, owner?: string): Parameter[] {
  const declaration = findDeclaration(source, { kind: 'function', name: name ?? '', owner });
  return (declaration?.kind === 'function' && declaration.parameters) || [];
}
