import type { Parameter } from '../../code/facts.ts';
import { isConcrete, parseExpected } from '../../design/claims/examples/expected.ts';
import { hasEllipsis, nodesOf } from '../../design/claims/examples/expression.ts';
import { formatProbe, type Line, type Probe } from '../../proof/examples/probe.ts';
import type { Family } from '../../proof/examples/protocol.ts';
import type { Finding, Verifier } from '../agent.ts';
import { ifUnchanged, looksAtArguments } from '../questions/changed-arguments.ts';
import { isStated } from '../questions/edges.ts';
import { guessedCalls } from '../questions/guesses.ts';
import { knownCalls } from '../questions/known-calls.ts';
import { hasEmptyRange, speaksOfReversal } from '../questions/ranges.ts';
import { isAlike, NOTHING, type Row } from '../questions/rows.ts';
import { Inputs } from '../questions/variations.ts';
import type { Materials } from './prompt.ts';
import { type EditedFile, findDeclaration } from './source.ts';
import { callName, type Step } from './step.ts';

const MAX_CALLS = { plain: 240, all: 320 };
const CHANGES_STATE =
  /\b(?:self|this)\.[\w#.[\]]+(?: ?[-+]?= |\+\+|--|\.(?:push|pop|shift|append|add|set|delete|remove)\()/;
const RETURNS = /\breturn +\S/;
/** In characters. Nobody wants to answer for a longer call or result. */
export const LONGEST = 160;

/** The function that the calls are about. */
interface Subject {
  step: Step;
  family: Family;
  /** What the design says about it. */
  words: string;
  code: string;
  parameters: string[];
}

type Draft = Omit<Row, 'call' | 'results'>;

/** Finds calls on which a function can be compared with others, and runs them. */
export class Calls {
  readonly #verifier: Verifier;
  readonly #materials: Materials;
  readonly #steps: Step[];

  constructor(verifier: Verifier, materials: Materials, steps: Step[]) {
    this.#verifier = verifier;
    this.#materials = materials;
    this.#steps = steps;
  }

  /** The known calls and their variations, with what the code in place gives. */
  async rowsFor(step: Step, source: EditedFile, family: Family): Promise<Row[]> {
    const { notes, coverage, bench } = this.#materials;
    const tested = this.#knownCalls(step, source);
    const known = tested.length > 0 ? tested : await this.#guessedCall(step, source, family);
    const words = notes.of(step).join('\n');
    const code = (await bench.codeOf(step)) ?? '';
    const parameters = parametersOf(source, step.name, step.owner).map(({ name }) => name);
    const assertions = coverage.assertionsOf(step).join('\n');
    const inputs = new Inputs(words, known, { assertions, code, parameters, oldCode: await bench.inheritedCode(step) });
    const subject: Subject = { step, family, words, code, parameters };
    const plain = known.map((probe) => ({ probe, isTested: tested.includes(probe) }));
    const run = await this.withResults(distinctRows([...plain, ...variedRows(subject, inputs)], subject, inputs));
    return [...withWhatIsSettled(run, subject), ...(await this.#changedArguments(known, subject))];
  }

  /** The calls that show the code changing what it is given. One that returns nothing is meant to. */
  async #changedArguments(known: Probe[], { step, family, code, parameters }: Subject): Promise<Row[]> {
    const own = step.owner || !RETURNS.test(code) ? [] : known.filter(([line]) => line && isCallOf(step, line));
    const looks = own.flatMap((probe) => looksAtArguments(probe, parameters));
    const rows = await this.withResults(
      looks.map((probe) => ({ probe, call: formatProbe(probe, family), results: [] })),
    );
    return rows
      .map((row) => ({ ...row, isUntried: true, proposed: ifUnchanged(row, family) }))
      .filter((row) => !isAlike(row, row.proposed));
  }

  /** Leaves out a call whose result depends on chance or on the clock. */
  async withResults(rows: Row[]): Promise<Row[]> {
    const twice = await this.evaluate([...rows, ...rows]);
    return rows.flatMap((row, at) => {
      const result = twice[at];
      return result !== undefined && result === twice[rows.length + at] ? { ...row, results: [result] } : [];
    });
  }

  /** What they give with this text in the file. Undefined if a guard refuses it. */
  async evaluateWith(path: string, text: string, rows: Row[]): Promise<(string | undefined)[] | undefined> {
    const { undo } = await this.#materials.bench.write(path, text);
    return undo && this.evaluate(rows).finally(undo);
  }

  /** Undefined for a call without a result that could be written as an example. */
  async evaluate(rows: Pick<Row, 'call'>[], findings: Finding[] = this.#materials.bench.findings) {
    const calls = rows.map(({ call }) => call);
    const results = calls.length > 0 ? await this.#verifier.evaluate(calls, findings) : [];
    return results.map((result) => (result !== undefined && isAnswer(result) ? result : undefined));
  }

  /** Those of the step itself, or for want of any, those of the functions that use it. */
  #knownCalls(step: Step, { language }: EditedFile): Probe[] {
    const { coverage } = this.#materials;
    const designed = new Set(this.#steps.map(({ name, owner }) => owner ?? name));
    const callsOf = (called: Step) =>
      coverage
        .casesOf(called)
        .flatMap((test) => knownCalls(test, designed, language.lexicon))
        .filter((probe) => probe.some((line) => isCallOf(called, line)));
    const own = callsOf(step);
    return own.length > 0 ? own : this.#steps.filter((each) => coverage.usedBy(each).includes(step)).flatMap(callsOf);
  }

  /** The first guess of which the code makes something. */
  async #guessedCall(step: Step, source: EditedFile, family: Family): Promise<Probe[]> {
    const { name, owner } = step;
    const type = owner
      ? { name: owner, parameters: parametersOf(source, source.dialect.constructorName, owner) }
      : undefined;
    const guesses = guessedCalls(
      { name, parameters: parametersOf(source, name, owner), owner: type },
      family === 'python',
    );
    const results = await this.evaluate(guesses.map((probe) => ({ call: formatProbe(probe, family) })));
    const isTelling = (result = 'undefined') => !/^(?:throws|raises|None$)|\b(?:undefined|NaN|nan)\b/.test(result);
    return guesses.filter((_, at) => isTelling(results[at])).slice(0, 1);
  }
}

function variedRows({ step, words, code, parameters }: Subject, inputs: Inputs): Draft[] {
  const changesState = CHANGES_STATE.test(code);
  const takesAnyRange = speaksOfReversal(words);
  const meant = inputs
    .variations()
    .filter(({ probe }) => takesAnyRange || !hasEmptyRange(probe, step.name, parameters));
  return meant.map((variation) => {
    // To ask twice shows nothing, unless that changes the object.
    const isIdle = variation.edge === 'repeated' && variation.argument === undefined && !changesState;
    const isOwn = variation.line !== undefined && isCallOf(step, variation.line) && !isIdle;
    const showsEffect = isOwn && variation.showsEffect;
    return { ...variation, changesState, showsEffect, isUntried: isOwn && inputs.isUntried(variation) };
  });
}

/** A call may come about in several ways, and the one that says most about it stays. */
function distinctRows(drafts: Draft[], { family }: Subject, inputs: Inputs): Row[] {
  const rows = new Map<string, Row>();
  for (const draft of drafts) {
    const call = formatProbe(draft.probe, family);
    const earlier = rows.get(call);
    const isTelling = draft.isTested || draft.isUntried || draft.showsEffect;
    const isWanted = earlier
      ? isTelling && !earlier.isTested && !earlier.isUntried
      : rows.size < MAX_CALLS[isTelling ? 'all' : 'plain'];
    if (isWanted && call.length <= LONGEST) rows.set(call, { ...draft, call, results: [], isOdd: inputs.isOdd(draft) });
  }
  return [...rows.values()];
}

/** Adds what the results of the code in place tell about each call. */
function withWhatIsSettled(rows: Row[], { step, words, code }: Subject): Row[] {
  const idle = rows.flatMap(({ probe, results: [own = ''] }) => (NOTHING.test(own) ? [probe] : []));
  const stated = rows.filter((row) => row.isUntried && isStated(row.results[0] ?? '', row.edge, words));
  return rows.map((row) => ({
    ...row,
    isSettled: row.isTested || stated.includes(row),
    isUntried: row.isUntried && !stated.some(({ edge, argument }) => edge === row.edge && argument === row.argument),
    isIndirect: RETURNS.test(code) && !endsInCallOf(step, row),
    hasIdleBase: row.base && idle.includes(row.base),
  }));
}

function parametersOf(source: EditedFile, name: string | undefined, owner?: string): Parameter[] {
  const declaration = findDeclaration(source, { kind: 'function', name: name ?? '', owner });
  return (declaration?.kind === 'function' && declaration.parameters) || [];
}

export function endsInCallOf(step: Step, { probe }: Row): boolean {
  return isCallOf(step, probe.at(-1) as Line);
}

function isCallOf(step: Step, { expression }: Line): boolean {
  return nodesOf(expression).some((node) => 'name' in node && node.name === callName(step));
}

function isAnswer(result: string): boolean {
  const expected = parseExpected(result);
  const isCut = expected.kind === 'value' && expected.value !== undefined && hasEllipsis(expected.value);
  return result.length <= LONGEST && isConcrete(expected) && !isCut;
}
