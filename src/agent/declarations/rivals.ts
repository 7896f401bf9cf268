import type { Assignment } from '../agent.ts';
import { type Doubt, splittingRows } from '../questions/choose.ts';
import { nearMisses } from '../questions/near-misses.ts';
import { isAccident, isAlike, type Row, THROWN } from '../questions/rows.ts';
import { WORTH } from '../questions/worth.ts';
import type { Calls } from './calls.ts';
import type { Materials } from './prompt.ts';
import { type Sampler, TOO_LARGE } from './sampler.ts';
import { codeAt, type EditedFile, findDeclaration, gistOf, withText } from './source.ts';
import type { Piece, Step } from './step.ts';
import type { Trials } from './trials.ts';

/** The samples that each function is compared with. */
const RIVALS = 3;

/** With a reply that would put the near miss in place. */
export type Survivor = Doubt & { reply?: string };

interface Comparison {
  /** The replies of the samples that give other results. */
  differing: string[];
  /** Some sample gives the same ones. */
  isConfirmed: boolean;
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
  async compareWithSamples(step: Step, { path, text }: EditedFile, rows: Row[]): Promise<Comparison> {
    const { bench, design } = this.#materials;
    const own = gistOf(path, text);
    const seen = new Set([own]);
    const comparison: Comparison = { differing: [], isConfirmed: false };

    const judge = async (piece: Piece, reply: string): Promise<string> => {
      const changed = await bench.compose(step, piece);
      const gist = gistOf(path, changed);
      comparison.isConfirmed ||= gist === own;
      if (seen.has(gist)) return 'the same as before';
      seen.add(gist);
      const results = await this.#resultsIfPassing(step, changed, rows);
      if (typeof results === 'string') return results;
      // A rival that crashes says nothing about what is meant.
      const votes = results.map((result) => (result && isAccident(result, design) ? undefined : result));
      const paired = rows.map((row, at) => ({ ...row, results: [row.results[0], votes[at]] }));
      for (const [at, row] of rows.entries()) row.results.push(votes[at]);
      const [split] = splittingRows(paired, new Set(this.#assignment.order.freeCalls));
      if (split) comparison.differing.push(reply);
      else comparison.isConfirmed = true;
      return split ? `passes too, and differs on ${split.row.call}` : 'passes too, and agrees';
    };

    for (let number = 1; number <= RIVALS; number++) {
      const sample = await this.#sampler.draw(step, { number, isRival: true, left: RIVALS - number });
      if (sample === TOO_LARGE) break;
      const outcome = typeof sample === 'string' ? sample : await judge(sample.piece, sample.reply);
      const event = { type: 'rival', name: step.title, number, outcome } as const;
      this.#assignment.caller.emit(event);
      this.#assignment.trace(event);
    }
    return comparison;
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

  /** A string says why it is no rival. */
  async #resultsIfPassing(step: Step, text: string, rows: Row[]): Promise<(string | undefined)[] | string> {
    const trial = await this.#trials.try({ path: step.file, text });
    if (typeof trial === 'string') return trial;
    const failed = [...this.#trials.outcomes].some(([id, { passed }]) => passed && !trial.outcomes.get(id)?.passed);
    const results = failed ? 'it fails a test' : await this.#calls.evaluate(rows, trial.findings);
    trial.undo();
    return results;
  }
}
