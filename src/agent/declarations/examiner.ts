import { tokensOf } from '../../edits/guards/tokens.ts';
import { parseProbe } from '../../proof/examples/probe.ts';
import type { Family } from '../../proof/examples/protocol.ts';
import type { Assignment, Written } from '../agent.ts';
import { chooseCalls, type Doubt } from '../questions/choose.ts';
import {
  doubtFromCrashes,
  doubtFromRefusals,
  doubtsFromCopies,
  doubtsFromInputs,
  doubtsFromResults,
  doubtsFromViews,
} from '../questions/doubts.ts';
import { isAccident, isAlike, type Row } from '../questions/rows.ts';
import { spelledIn } from '../questions/rules.ts';
import { givesStatedResult, readProposedTest, testOpening } from '../questions/special-cases.ts';
import { LONGEST, WORTH } from '../questions/worth.ts';
import { specialCases } from './angles.ts';
import { Calls } from './calls.ts';
import { familyOf } from './examples.ts';
import { knownOf } from './known.ts';
import type { Materials } from './prompt.ts';
import { Rivals } from './rivals.ts';
import type { Sampler } from './sampler.ts';
import type { EditedFile } from './source.ts';
import type { Step } from './step.ts';
import { type Table, tableOf } from './table.ts';
import type { Trials } from './trials.ts';

const TESTS_OF_A_CASE = 2;
/** After an answer, each takes a turn from the model. */
const MAX_KEPT_SWAPS = 2;

export type Examination = Pick<Written, 'questions' | 'rivals'>;

/** Finds out what to ask about a function that passes. */
export class Examiner {
  readonly #free: ReadonlySet<string>;
  readonly #materials: Materials;
  readonly #sampler: Sampler;
  readonly #trials: Trials;
  readonly #steps: Step[];
  readonly #calls: Calls;
  readonly #rivals: Rivals;

  constructor(assignment: Assignment, materials: Materials, sampler: Sampler, trials: Trials, steps: Step[]) {
    this.#free = new Set(assignment.order.freeCalls);
    this.#materials = materials;
    this.#sampler = sampler;
    this.#trials = trials;
    this.#steps = steps;
    this.#calls = new Calls(assignment.verifier, materials.bench);
    this.#rivals = new Rivals(assignment, materials, sampler, trials, this.#calls);
  }

  async examine(step: Step): Promise<Examination> {
    const [materials, calls] = [this.#materials, this.#calls];
    const { bench, coverage, design } = materials;
    const source = await bench.open(step.file);
    const family = familyOf(source?.language);
    if (!source || !family || !step.claim || step.kind !== 'function' || step.isConstructor) return { questions: [] };
    const known = await knownOf(step, source, family, { steps: this.#steps, materials, calls });
    const table = await tableOf(step, known, { family, calls, materials });
    if (table.rows.length === 0) return { questions: [] };

    const proposed = await this.#proposedCalls(step, family, table);
    const rows = [...new Set([...table.rows, ...proposed])];
    const samples = await this.#rivals.compareWithSamples(step, source, rows);
    await this.#rivals.compareWithOldCode(step, rows);
    const survivors = await this.#rivals.survivors(step, source, rows);
    const { inputs, misusing } = table;
    const doubts: Doubt[] = [
      ...doubtsFromInputs(rows),
      ...doubtsFromResults(rows, inputs, spelledIn(source.text)),
      ...doubtsFromCopies(rows, inputs, await this.#ownTexts(step, source)),
      doubtFromCrashes(rows, design),
      doubtFromRefusals(rows, materials.notes.of(step).join('\n'), (await bench.codeOf(step)) ?? ''),
      ...doubtsFromViews(rows, known.unseen),
      { rows: misusing, worth: WORTH.misusedArgument, reason: 'edge' },
      ...this.#doubtsFromProposed(proposed),
      ...survivors,
    ];
    let choices = chooseCalls(rows, doubts, this.#free);

    const isUntested = coverage.passes(this.#trials.outcomes, step) === 0;
    const first = rows.find(({ call }) => call.length <= LONGEST && !this.#free.has(call));
    if (isUntested && first && choices[0]?.reason !== 'disagreement')
      choices = [
        { call: first.call, results: [first.results[0] ?? ''], reason: 'untested' },
        ...choices.filter(({ reason }) => reason !== 'unusual'),
      ];
    const isAsked = (row: Row) => choices.some(({ call }) => call === row.call);
    const swaps = survivors.flatMap((each) => (each.rows.some(isAsked) && each.reply) || []);
    const rivals = [...samples, ...swaps.slice(0, MAX_KEPT_SWAPS)];
    const item = step.claim.id;
    return {
      questions: choices.map((choice) => ({ ...choice, item })),
      rivals: rivals.length > 0 ? rivals : undefined,
    };
  }

  /** The words in a step's strings that the design's sentences do not have. */
  async #ownTexts(step: Step, { language }: EditedFile): Promise<string[]> {
    const { bench, notes } = this.#materials;
    const sentences = [...notes.general, ...notes.of(step)].join('\n');
    return tokensOf((await bench.codeOf(step)) ?? '', language.lexicon)
      .filter(({ kind, text }) => kind === 'text' && /\p{L}{2}/u.test(text) && !sentences.includes(text))
      .map(({ text }) => text);
  }

  /** The calls of the tests that the model writes for the design's special cases. */
  async #proposedCalls(step: Step, family: Family, { rows, inputs }: Table): Promise<Row[]> {
    const found = new Set<Row>();
    for (const rule of step.owner ? [] : specialCases(this.#materials.notes.of(step))) {
      for (let number = 1; number <= TESTS_OF_A_CASE; number++) {
        const reply = await this.#sampler.proposeTest(step, rule, testOpening(step.name, family), number);
        const { call = '', result } = readProposedTest(reply, step.name, rule, family) ?? {};
        const probe = call.length <= LONGEST && parseProbe(call);
        if (!probe) break;
        const listed = [...rows, ...found].find((each) => each.call === call);
        const [row] = listed
          ? [listed]
          : await this.#calls.withResults([{ ...inputs.describe(probe), parent: undefined, call, results: [] }]);
        if (!row || row.isSettled || this.#free.has(call)) continue;
        found.add(Object.assign(row, { proposed: result, isSettled: givesStatedResult(row, result, rule) }));
        // Only the author can judge this one, and is asked once at most.
        if (!result) break;
      }
    }
    return [...found];
  }

  #doubtsFromProposed(rows: Row[]): Doubt[] {
    const isUnjudged = ({ proposed, results: [own = ''] }: Row) =>
      !proposed && !isAccident(own, this.#materials.design);
    const doubted = rows.filter((row) => !isAlike(row, row.proposed));
    // A small model misreads a design as often in a test as in code, so neither comes before a named case.
    return [doubted, rows.filter(isUnjudged)].map((some) => ({ rows: some, reason: 'near-miss', worth: WORTH.hint }));
  }
}
