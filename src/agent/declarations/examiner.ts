import { tokensOf } from '../../edits/guards/tokens.ts';
import type { Assignment, Finding, Written } from '../agent.ts';
import { chooseCalls, type Doubt } from '../questions/choose.ts';
import {
  doubtFromCrashes,
  doubtFromRefusals,
  doubtsFromCopies,
  doubtsFromInputs,
  doubtsFromResults,
  doubtsFromRivals,
  doubtsFromViews,
} from '../questions/doubts.ts';
import type { Row } from '../questions/rows.ts';
import { spelledIn } from '../questions/rules.ts';
import { CHANCES, LONGEST, WORTH } from '../questions/worth.ts';
import { Calls } from './calls.ts';
import { familyOf } from './examples.ts';
import { knownOf } from './known.ts';
import { omissionsOf } from './omissions.ts';
import type { Materials } from './prompt.ts';
import { Rivals } from './rivals.ts';
import type { Sampler } from './sampler.ts';
import type { EditedFile } from './source.ts';
import type { Step } from './step.ts';
import { type Table, tableOf } from './table.ts';
import type { Trials } from './trials.ts';

/** After an answer, each costs a run of the tests. */
const MAX_KEPT = { samples: 8, swaps: 2 };

/** A `light` one is for a capable model's code: the fewest rivals, and no doubt that none of them raises. */
type Scrutiny = 'thorough' | 'light';

/** The share of the usual rivals. Code that has foreseen an answer has come through one comparison already. */
const EFFORT = { thorough: 1, light: 0, foreseen: 0.5 };

interface Means {
  materials: Materials;
  sampler: Sampler;
  trials: Trials;
  steps: Step[];
}

export type Examination = Pick<Written, 'questions' | 'rivals'>;

/** Finds out what to ask about a function that passes. */
export class Examiner {
  readonly #scrutiny: Scrutiny;
  readonly #free: ReadonlySet<string>;
  readonly #materials: Materials;
  readonly #trials: Trials;
  readonly #steps: Step[];
  readonly #calls: Calls;
  readonly #rivals: Rivals;

  constructor(assignment: Assignment, { materials, sampler, trials, steps }: Means, scrutiny: Scrutiny) {
    this.#scrutiny = scrutiny;
    this.#free = new Set(assignment.order.freeCalls);
    this.#materials = materials;
    this.#trials = trials;
    this.#steps = steps;
    this.#calls = new Calls(assignment.verifier, materials.bench);
    this.#rivals = new Rivals(assignment, materials, sampler, trials, this.#calls);
  }

  /** Code that has `foreseen` an answer needs no rival to confirm it. */
  async examine(step: Step, foreseen: boolean): Promise<Examination> {
    const [materials, calls] = [this.#materials, this.#calls];
    const { bench, coverage } = materials;
    const source = await bench.open(step.file);
    const family = familyOf(source?.language);
    // A question about code that no claim names holds up another claim of its file.
    const isBeside = ({ item }: Finding) => item.status === 'met' && item.evidence[0]?.file === step.file;
    const item = (step.claim ?? bench.findings.find(isBeside)?.claim)?.id;
    if (!source || !family || !item || step.kind !== 'function' || step.isConstructor) return { questions: [] };
    const known = await knownOf(step, source, family, { steps: this.#steps, materials, calls });
    const table = await tableOf(step, source, known, { family, calls, materials });
    const { rows } = table;
    if (rows.length === 0) return { questions: [] };

    const effort = EFFORT[this.#scrutiny] * (foreseen ? EFFORT.foreseen : 1);
    const { differing, backers } = await this.#rivals.compareWithSamples(step, source, rows, effort);
    await this.#rivals.compareWithOldCode(step, rows);
    const isThorough = this.#scrutiny === 'thorough';
    const survivors = isThorough ? await this.#rivals.survivors(step, source, rows) : [];
    const doubts = isThorough
      ? [...(await this.#doubtsAbout(step, source, table, known.unseen)), ...survivors]
      : doubtsFromRivals(rows);
    // Samples that all leave out the same thing do not vouch for each other.
    const omits = (await omissionsOf(step, source, materials)).length > 0;
    let choices = chooseCalls(rows, doubts, this.#free, omits ? 0 : backers);
    const [likeliest] = choices.toSorted((a, b) => b.doubt - a.doubt);
    if (backers === 0 && !foreseen && likeliest && likeliest.reason !== 'disagreement')
      Object.assign(likeliest, { reason: 'unconfirmed', doubt: Math.max(likeliest.doubt, CHANCES.unconfirmed) });

    const isUntested = coverage.passes(this.#trials.outcomes, step) === 0;
    const first = rows.find(({ call }) => call.length <= LONGEST && !this.#free.has(call));
    if (isUntested && first && choices[0]?.reason !== 'disagreement')
      choices = [
        { call: first.call, results: [first.results[0] ?? ''], reason: 'untested', doubt: CHANCES.untested },
        ...choices.filter(({ reason }) => reason !== 'unusual'),
      ];
    const isAsked = (row: Row) => choices.some(({ call }) => call === row.call);
    const swaps = survivors.flatMap((each) => (each.rows.some(isAsked) && each.reply) || []);
    const rivals = [...differing.slice(0, MAX_KEPT.samples), ...swaps.slice(0, MAX_KEPT.swaps)];
    return {
      questions: choices.map((choice) => ({ ...choice, item })),
      rivals: rivals.length > 0 ? rivals : undefined,
    };
  }

  async #doubtsAbout(step: Step, source: EditedFile, table: Table, unseen: string[]): Promise<Doubt[]> {
    const { bench, notes, design } = this.#materials;
    const { rows, inputs, misusing } = table;
    return [
      ...doubtsFromInputs(rows),
      ...doubtsFromRivals(rows),
      ...doubtsFromResults(rows, inputs, spelledIn(source.text)),
      ...doubtsFromCopies(rows, inputs, await this.#ownTexts(step, source)),
      doubtFromCrashes(rows, design),
      doubtFromRefusals(rows, notes.of(step).join('\n'), (await bench.codeOf(step)) ?? ''),
      ...doubtsFromViews(rows, unseen),
      { rows: misusing, worth: WORTH.misusedArgument, reason: 'edge' },
    ];
  }

  /** The words in a step's strings that the design's sentences do not have. */
  async #ownTexts(step: Step, { language }: EditedFile): Promise<string[]> {
    const { bench, notes } = this.#materials;
    const sentences = [...notes.general, ...notes.of(step)].join('\n');
    return tokensOf((await bench.codeOf(step)) ?? '', language.lexicon)
      .filter(({ kind, text }) => kind === 'text' && /\p{L}{2}/u.test(text) && !sentences.includes(text))
      .map(({ text }) => text);
  }
}
