import { languageOf } from '../../code/languages/index.ts';
import { counted, listed } from '../../system/words.ts';
import type { Assignment, Finding, Written } from '../agent.ts';
import type { Examiner } from './examiner.ts';
import { withCaseOf } from './grafts.ts';
import { KeptSamples } from './kept-samples.ts';
import { type Omission, omissionsOf } from './omissions.ts';
import type { Outcomes } from './outcomes.ts';
import type { Materials } from './prompt.ts';
import { type Sample, type Sampler, TOO_LARGE } from './sampler.ts';
import { givenCode } from './scaffold.ts';
import { gistOf } from './source.ts';
import type { Piece, Step } from './step.ts';
import { type Trial, type Trials, UNFINISHED } from './trials.ts';

/** For each step in one attempt. */
const MAX_SAMPLES = 10;
/** After so many, code that passes may leave out something that the design names. It may have no need of it. */
const STRICT_SAMPLES = 6;
/** A sample that the engine has written before takes no time and does not count, so many times in a row. */
const MAX_REPLAYS = 10;
/** A step's claim to the next sample when a test fails: passing tests vouch for it, and more so if it is only called. */
const SUSPICION = { refuted: 3, unproven: 1, inHand: 0.6, called: 0.11 };
/** For a step whose tests cannot pass, as they reach a function that is known to be wrong. */
const SAMPLES_ON_BROKEN = 2;

interface Result {
  accepted: boolean;
  outcome: string;
}

const refuse = (outcome: string): Result => ({ accepted: false, outcome });

/** Draws samples until the tests and examples pass, and keeps the best on disk. */
export class Search {
  readonly #assignment: Assignment;
  readonly #materials: Materials;
  readonly #sampler: Sampler;
  readonly #trials: Trials;
  /** The steps that may be written. */
  readonly #steps: Step[];
  readonly #drawn = new Map<Step, number>();
  readonly #kept = new KeptSamples();
  /** What the samples that this attempt has put in place leave out. */
  readonly #omissions = new Map<Step, Omission[]>();
  /** The states of the code that have been judged. */
  readonly #seen = new Set<string>();
  /** Failing tests on which an earlier step has spent its samples. */
  readonly #abandoned = new Set<string>();

  constructor(assignment: Assignment, materials: Materials, sampler: Sampler, trials: Trials, steps: Step[]) {
    this.#assignment = assignment;
    this.#materials = materials;
    this.#sampler = sampler;
    this.#trials = trials;
    this.#steps = steps;
  }

  /** Takes up the samples that earlier attempts left in place. */
  resume(): void {
    const { bench, failed } = this.#materials;
    for (const step of this.#steps) {
      const earlier = bench.earlierWork(step);
      if (!earlier || this.isOpen(step)) continue;
      this.#kept.resume(step, earlier, bench.findings);
      if (this.#passes(step) === 0 && this.#allFailures(step).length > 0) failed.add(step);
    }
  }

  /** A gap or a stub. Any edit would close the gap of a change, so only a failing test or example leads to one. */
  isOpen(step: Step): boolean {
    const { bench, stubs } = this.#materials;
    if (step.claim?.kind === 'change') return false;
    return stubs.has(step) || (step.claim ? bench.itemOf(step)?.status === 'gap' : !bench.has(step));
  }

  /** Of the steps that failing tests reach, one that an answer refutes, or else the one that the fewest passing tests vouch for. */
  suspect(): Step | undefined {
    const suspects = this.#failures()
      .flatMap(([, reached]) => reached)
      .filter((step) => this.#mayDraw(step) && !this.#brokenUnder(step).some((each) => this.#mayDraw(each)));
    const refuted = suspects.find((step) => this.#kept.isRefuted(step));
    return refuted ?? suspects.toReversed().sort((a, b) => this.#passes(a) - this.#passes(b))[0];
  }

  /** Works on a step, and on any other that may be why one of its tests fails. */
  async settle(step: Step, announce: (step: Step) => void): Promise<void> {
    const source = await this.#materials.bench.open(step.file);
    const given = source && this.isOpen(step) && givenCode(step, source);
    announce(step);
    if (given) this.#tell(step, 0, await this.#try(step, { code: given }));

    const turns = new Map<Step, number>();
    let last = step;
    while (this.isOpen(step) || this.#failures(step).length > 0 || this.#mayImprove(step)) {
      const next = this.isOpen(step) ? step : this.#blame(step, turns);
      if (!this.#mayDraw(step) || !next) break;
      if (next !== last) announce(next);
      last = next;
      turns.set(next, (turns.get(next) ?? 0) + 1);
      await this.#sample(next);
    }
    for (const [id] of this.#failures(step)) this.#abandoned.add(id);
  }

  /** Compares each sample that passes with its rivals, unless an earlier attempt has. */
  async examine(examiner: Examiner): Promise<void> {
    for (const step of this.#kept.unexamined()) {
      if (this.#allFailures(step).length === 0) await this.#kept.examine(step, examiner);
    }
  }

  /** The same for one function, while the model still holds its prompt. A method waits for those that show its effect. */
  async examineEarly(step: Step, examiner: Examiner): Promise<void> {
    const isSettled = this.#kept.has(step) && this.#passes(step) > 0 && this.#allFailures(step).length === 0;
    if (isSettled && !step.owner) await this.#kept.examine(step, examiner);
  }

  written(): Promise<Written[]> {
    const { coverage, bench } = this.#materials;
    return Promise.all(
      this.#kept
        .all()
        .filter(([step]) => step.claim || bench.has(step))
        .map(async ([step, examination]) => {
          const assertions = this.#passes(step) > 0 ? coverage.assertionsOf(step).length : 0;
          const rewritten = (await bench.inheritedCode(step)) ? true : undefined;
          return { name: step.title, file: step.file, assertions, rewritten, ...examination };
        }),
    );
  }

  #mayDraw(step: Step): boolean {
    const isRewritable = step.kind === 'function' || step.kind === 'route' || this.isOpen(step) || this.#kept.has(step);
    return (
      isRewritable &&
      this.#steps.includes(step) &&
      !this.#isBystander(step) &&
      (this.#drawn.get(step) ?? 0) < MAX_SAMPLES
    );
  }

  /** Somebody else's function that fails only together with new code. Bending it to suit that would break its other users. */
  #isBystander(step: Step): boolean {
    const isToChange = step.claim?.kind === 'change' || this.isOpen(step) || this.#kept.has(step);
    if (step.kind !== 'function' || step.owner || isToChange) return false;
    const isNew = (each: Step) => this.#kept.has(each) && this.#materials.bench.wasMissing(each);
    return this.#allFailures(step).every(([, reached]) => reached.some(isNew));
  }

  /** Code that the design spells out was not drawn, and stays as it is. */
  #mayImprove(step: Step): boolean {
    const drawn = this.#drawn.get(step);
    return drawn !== undefined && drawn < STRICT_SAMPLES && Boolean(this.#omissions.get(step)?.length);
  }

  /** The next step to draw for. One that passing tests vouch for gets a turn less often. */
  #blame(step: Step, turns: Map<Step, number>): Step | undefined {
    const suspects = new Set([step, ...this.#failures(step).flatMap(([, reached]) => reached)]);
    const isHopeless = this.#brokenUnder(step).some((each) => !this.#mayDraw(each));
    if (isHopeless && (turns.get(step) ?? 0) >= SAMPLES_ON_BROKEN) return undefined;
    const suspicion = (each: Step) => {
      if (this.#kept.isRefuted(each)) return SUSPICION.refuted;
      return SUSPICION[this.#passes(each) === 0 ? 'unproven' : each === step ? 'inHand' : 'called'];
    };
    const weight = (each: Step) => suspicion(each) / ((turns.get(each) ?? 0) + 1);
    return [...suspects].filter((each) => this.#mayDraw(each)).sort((a, b) => weight(b) - weight(a))[0];
  }

  /** The steps that it calls and that fail a test without it. Nothing that it could be would make up for those. */
  #brokenUnder(step: Step): Step[] {
    const elsewhere = this.#allFailures().filter(([, reached]) => !reached.includes(step));
    return this.#materials.coverage
      .usedBy(step)
      .filter((used) => elsewhere.some(([, reached]) => reached.includes(used)));
  }

  #passes(step: Step, outcomes = this.#trials.outcomes): number {
    return this.#materials.coverage.passes(outcomes, step);
  }

  /** The failing tests that reach a step, or any, each with the steps that it reaches. */
  #allFailures(step?: Step, outcomes: Outcomes = this.#trials.outcomes) {
    const { coverage, stubs } = this.#materials;
    const awaited = this.#steps.filter((each) => each !== step && this.isOpen(each) && !stubs.has(each));
    return coverage.failures(outcomes, awaited).filter(([, reached]) => !step || reached.includes(step));
  }

  #failures(step?: Step) {
    return this.#allFailures(step).filter(([id]) => !this.#abandoned.has(id));
  }

  async #sample(step: Step): Promise<void> {
    // Code that no test has vouched for would only get a special case for each test.
    const lacksCase = this.#kept.isRefuted(step) || this.#mayImprove(step);
    const before = lacksCase ? await this.#materials.bench.codeOf(step) : undefined;
    const spare = await this.#sampler.spare(step);
    const number = (this.#drawn.get(step) ?? 0) + 1;
    const { piece } = spare ?? (await this.#draw(step, number));
    if (!spare) this.#drawn.set(step, piece === TOO_LARGE ? MAX_SAMPLES : number);
    const result = typeof piece === 'string' ? refuse(piece) : await this.#try(step, piece, spare !== undefined);
    this.#tell(step, number, spare ? { ...result, outcome: `an earlier rival, ${result.outcome}` } : result);
    for (const graft of typeof piece === 'string' ? [] : await this.#grafts(step, piece, before)) {
      if (this.#allFailures(step).length === 0 && !this.#mayImprove(step)) return;
      const grafted = await this.#try(step, graft);
      if (grafted.accepted)
        this.#tell(step, number, { ...grafted, outcome: `joined with another, ${grafted.outcome}` });
    }
  }

  /** A sample and the one that was in place, each with the other's special case. */
  async #grafts(step: Step, piece: Piece, before: string | undefined): Promise<Piece[]> {
    const lexicon = languageOf(step.file)?.lexicon;
    if (!before || !lexicon || step.kind !== 'function') return [];
    const codes = [withCaseOf(piece.code, before, lexicon), withCaseOf(before, piece.code, lexicon)];
    return codes.flatMap((code) => (code ? { ...piece, code } : []));
  }

  async #draw(step: Step, number: number): Promise<Sample> {
    const helpers = this.#omissions.get(step)?.flatMap(({ name, isHelper }) => (isHelper ? name : []));
    const draw = (redraws: number) =>
      this.#sampler.draw(step, { number, left: MAX_SAMPLES - number, redraws, helpers });
    let sample = await draw(0);
    for (let redraws = 1; redraws <= MAX_REPLAYS && sample.reply && sample.tokens === 0; redraws++)
      sample = await draw(redraws);
    return sample;
  }

  #tell(step: Step, number: number, result: Result): void {
    const event = { type: 'sample', name: step.title, number, ...result } as const;
    this.#assignment.caller.emit(event);
    this.#assignment.trace(event);
  }

  async #try(step: Step, piece: Piece, isSpare = false): Promise<Result> {
    const { bench, coverage, stubs, failed } = this.#materials;
    const text = await bench.compose(step, piece);
    const state = this.#stateWith(step, text);
    if (this.#seen.has(state)) return refuse('the same as before');
    this.#seen.add(state);

    const misses = async (findings: Finding[]) => {
      const item = findings.find(({ claim }) => claim.id === step.claim?.id)?.item;
      return item?.status === 'gap' ? item.reason : undefined;
    };
    const trial = await this.#trials.try({ path: step.file, text, misses });
    // It may have been right and only slow, and the next run gets more time.
    if (trial === UNFINISHED) this.#seen.delete(state);
    if (typeof trial === 'string') return refuse(trial);
    const failing = this.#allFailures(step, trial.outcomes).length;
    const passing = this.#passes(step, trial.outcomes);
    const source = await bench.open(step.file);
    const omissions = source ? await omissionsOf(step, source, this.#materials) : [];
    const isBetter = this.#isBetter(step, trial, failing, omissions);
    if (!isBetter) trial.undo();
    const refusal = isBetter ? await trial.keep() : undefined;
    if (refusal) return refuse(refusal);
    if (isBetter) {
      stubs.delete(step);
      failed[failing > 0 ? 'add' : 'delete'](step);
      this.#kept.put(step, { isSpare });
      this.#omissions.set(step, omissions);
      await coverage.refresh(step);
      coverage.observe(trial.outcomes);
    }
    if (failing > 0) return refuse(`fails ${failing} of ${counted(failing + passing, 'test')}`);
    const outcome = passing > 0 ? `passes ${counted(passing, 'test')}` : 'no test can judge it yet';
    const lack = omissions.length > 0 ? `, and leaves out ${listed(omissions.map(({ name }) => name))}` : '';
    return { accepted: isBetter, outcome: outcome + lack };
  }

  #isBetter(step: Step, { outcomes }: Trial, failing: number, omissions: Omission[]): boolean {
    if (this.isOpen(step)) return true;
    const passed = (each: Outcomes) => [...each.values()].filter((outcome) => outcome.passed).length;
    const gain = passed(outcomes) - passed(this.#trials.outcomes) || this.#allFailures(step).length - failing;
    // Code that the agent did not write gives way only to more passing tests.
    if (gain !== 0 || !this.#kept.has(step)) return gain > 0;
    if (failing === 0) return omissions.length < (this.#omissions.get(step)?.length ?? 0);
    // Two wrong declarations can hide each other, so that only trying new pairs finds the way out.
    return this.#passes(step) === 0;
  }

  /** The same code may fare differently once another file has changed. */
  #stateWith(step: Step, text: string): string {
    const { bench } = this.#materials;
    const others = [...bench.related].filter((file) => file !== step.file).map((file) => bench.habits.read(file));
    return [step.file, gistOf(step.file, text), ...others].join('\0');
  }
}
