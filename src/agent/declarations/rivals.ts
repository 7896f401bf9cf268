import { listed } from '../../system/words.ts';
import type { Assignment } from '../agent.ts';
import { type Doubt, splittingRows } from '../questions/choose.ts';
import { nearMisses } from '../questions/near-misses.ts';
import { isAccident, isAlike, type Row, THROWN } from '../questions/rows.ts';
import { WORTH } from '../questions/worth.ts';
import type { Calls } from './calls.ts';
import { omissionsOf } from './omissions.ts';
import type { Materials } from './prompt.ts';
import type { Sampler } from './sampler.ts';
import { codeAt, type EditedFile, findDeclaration, gistOf, withText } from './source.ts';
import type { Piece, Step } from './step.ts';
import type { Trials } from './trials.ts';

const AGREES = 'passes too, and agrees';
const FAILS = 'it fails a test';

type Results = Row['results'];

interface Rival {
  /** Of the whole file. */
  text: string;
  reply: string;
}

/** The samples that behave in one way. */
interface Variant {
  outcome: string;
  /** For each row, if they pass. */
  results?: Results;
  /** One of them, if they differ from the code in place. */
  reply?: string;
}

/** With a reply that would put the near miss in place. */
export type Survivor = Doubt & { reply?: string };

interface Comparison {
  /** One reply for each other way to behave, starting with that which the most samples come near. */
  differing: string[];
  /** How many samples give the same results. */
  backers: number;
}

/** Compares the code in place with other code that passes too. */
export class Rivals {
  readonly #assignment: Assignment;
  readonly #materials: Materials;
  readonly #sampler: Sampler;
  readonly #trials: Trials;
  readonly #calls: Calls;

  constructor(assignment: Assignment, materials: Materials, sampler: Sampler, trials: Trials, calls: Calls) {
    this.#assignment = assignment;
    this.#materials = materials;
    this.#sampler = sampler;
    this.#trials = trials;
    this.#calls = calls;
  }

  /** Adds the results of each sample that passes to the rows. */
  async compareWithSamples(step: Step, { path, text }: EditedFile, rows: Row[], effort: number): Promise<Comparison> {
    const { caller, trace } = this.#assignment;
    const own: Variant = { results: rows.map(({ results }) => results[0]), outcome: AGREES };
    const byGist = new Map<string, Variant>([[gistOf(path, text), own]]);
    const byResults = new Map([[JSON.stringify(own.results), own]]);
    const variantOf = async (piece: Piece, reply: string): Promise<Variant> => {
      const changed = await this.#materials.bench.compose(step, piece);
      const gist = gistOf(path, changed);
      const variant = byGist.get(gist) ?? (await this.#run(step, { text: changed, reply }, rows, byResults));
      byGist.set(gist, variant);
      return variant;
    };

    const samples: Variant[] = [];
    for await (const { piece, reply } of this.#sampler.rivals(step, effort)) {
      const variant = typeof piece === 'string' ? { outcome: piece } : await variantOf(piece, reply);
      const isNews = samples.every(({ outcome }) => outcome !== variant.outcome);
      const event = {
        type: 'rival',
        name: step.title,
        number: samples.push(variant),
        outcome: variant.outcome,
      } as const;
      if (isNews) caller.emit(event);
      trace(event);
    }
    const passing = samples.filter(({ results }) => results);
    for (const { results = [] } of passing) for (const [at, row] of rows.entries()) row.results.push(results[at]);
    const support = ({ results = [] }: Variant) =>
      rows.flatMap((row, at) => row.results.filter((each) => each !== undefined && each === results[at])).length;
    const differing = [...new Set(passing)].filter(({ reply }) => reply).sort((a, b) => support(b) - support(a));
    return {
      differing: differing.flatMap(({ reply }) => reply ?? []),
      backers: passing.filter(({ reply, results }) => !reply || isOrdinaryAlike(rows, results)).length,
    };
  }

  /** The calls come first, being much cheaper than the tests. A sample with the results of one that passed is taken to pass. */
  async #run(step: Step, sample: Rival, rows: Row[], known: Map<string, Variant>) {
    const given = await this.#calls.evaluateWith(step.file, sample.text, rows);
    if (!given) return { outcome: 'a guard refuses it' };
    if (rows.some((row, at) => row.isTested && !isAlike(row, given[at]))) return { outcome: FAILS };
    const key = JSON.stringify(given);
    const variant = known.get(key) ?? (await this.#judge(step, sample, rows, given));
    if (variant.results) known.set(key, variant);
    return variant;
  }

  async #judge(step: Step, { text, reply }: Rival, rows: Row[], given: Results): Promise<Variant> {
    const forgotten = await this.#forgottenBy(step, text);
    if (forgotten.length > 0) return { outcome: `it leaves out ${listed(forgotten)}` };
    const trial = await this.#trials.try({ path: step.file, text });
    if (typeof trial === 'string') return { outcome: trial };
    trial.undo();
    if ([...this.#trials.outcomes].some(([id, { passed }]) => passed && !trial.outcomes.get(id)?.passed))
      return { outcome: FAILS };
    // A rival that crashes says nothing about what is meant.
    const results = given.map((each) => (each && isAccident(each, this.#materials.design) ? undefined : each));
    const paired = rows.map((row, at) => ({ ...row, results: [row.results[0], results[at]] }));
    const [split] = splittingRows(paired, new Set(this.#assignment.order.freeCalls));
    return split
      ? { results, reply, outcome: `passes too, and differs on ${split.row.call}` }
      : { results, outcome: AGREES };
  }

  /** What the design names and only the code in place heeds. The author need not be asked whether it was meant. */
  async #forgottenBy(step: Step, text: string): Promise<string[]> {
    const source = await this.#materials.bench.open(step.file);
    if (!source) return [];
    const others = await omissionsOf(step, await withText(source, text), this.#materials);
    const own = others.length > 0 ? await omissionsOf(step, source, this.#materials) : [];
    return others.flatMap(({ name, isHelper }) => (isHelper || own.some((each) => each.name === name) ? [] : name));
  }

  /** Code that was replaced is meant to give other results, but what it refused should still be refused. */
  async compareWithOldCode(step: Step, rows: Row[]): Promise<void> {
    const { bench, design } = this.#materials;
    const code = await bench.inheritedCode(step);
    const results = code && (await this.#calls.evaluateWith(step.file, await bench.compose(step, { code }), rows));
    if (!results) return;
    for (const [at, row] of rows.entries()) {
      const result = results[at] ?? '';
      row.results.push(!row.isTested && THROWN.test(result) && !isAccident(result, design) ? result : undefined);
    }
  }

  /**
   * The near misses that no known call tells from the code in place, each with the calls that do. One may lack a safety
   * check, so they run only under the guard of examples, and never in the project's tests.
   */
  async survivors(step: Step, source: EditedFile, rows: Row[]): Promise<Survivor[]> {
    const { design } = this.#materials;
    const declaration = findDeclaration(source, step);
    const body = declaration?.kind === 'function' && declaration.body;
    const tested = rows.filter(({ isTested }) => isTested);
    const survivors: Survivor[] = [];
    for (const { text, isSwap } of body ? await nearMisses(source.path, source.text, body) : []) {
      if (isSwap && (await this.#forgottenBy(step, text)).length > 0) continue;
      const known = (await this.#calls.evaluateWith(source.path, text, tested)) ?? [];
      if (tested.some((row, at) => !(known[at] && isAlike(row, known[at])))) continue;
      const results = (await this.#calls.evaluateWith(source.path, text, rows)) ?? [];
      const telling = rows.filter((row, at) => !isAlike(row, results[at]) && !isAccident(row.results[0] ?? '', design));
      if (telling.length === 0) continue;
      const span = isSwap && findDeclaration(await withText(source, text), step)?.span;
      survivors.push({
        rows: telling,
        reason: 'near-miss',
        worth: WORTH.nearMiss,
        reply: span ? codeAt(text, span) : undefined,
      });
    }
    return survivors;
  }
}

function isOrdinaryAlike(rows: Row[], results: Results = []): boolean {
  return rows.every((row, at) => row.isStrange || row.isSettled || isAlike(row, results[at]));
}
