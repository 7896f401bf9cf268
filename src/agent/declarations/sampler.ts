import type { Model } from '../../model/chat.ts';
import { estimatePrompt, estimateTokens, type Tier, tierOf } from '../../model/tokens.ts';
import { codeOf } from '../../system/errors.ts';
import type { Assignment } from '../agent.ts';
import { type Angle, anglesOn, calling } from './angles.ts';
import { leadOf, REMARKS, withoutRemark } from './leads.ts';
import { Lookahead, type Task } from './lookahead.ts';
import { type Materials, promptFor } from './prompt.ts';
import { fencedFile, isComplete, takePiece } from './reply.ts';
import type { EditedFile } from './source.ts';
import type { Piece, Step } from './step.ts';

/** Room for a reply, beyond the size of the code and the notes that it starts from. */
const REPLY_TOKENS = 400;
/** A step that the first samples do not close needs unlikelier ones, and so does a rival. */
const TEMPERATURE = { early: 0.8, late: 1.2 };
const EARLY_SAMPLES = 4;
/** After so many, the prompt also shows the code that nothing in the design points to. */
const NARROW_SAMPLES = 6;
/** Each reply that is cut off doubles that room, so many times. */
const MAX_DOUBLINGS = 2;
/** A rival may be so many times as long as the code in place, and a little more. */
const RIVAL_LENGTH = { times: 1.5, plusTokens: 20 };
/**
 * Rivals are drawn until they have taken so many tokens, which buys about 20 of a short function. Where a small model's
 * likeliest reply is wrong, the right one is among three others four times in ten, and among 20 eight times.
 */
const RIVALS = { least: 3, most: 40, tokens: 600 };
/** A model that has written so many rivals again, in a row, has no others. */
const MAX_REPEATS = 4;
/** The share of its usual size that a prompt may have, and those that are tried until it fits the window. */
const SHARE_BY_TIER: Record<Tier, number> = { tiny: 0.75, small: 1, medium: 2, large: 4 };
const SMALLER_SHARES = [0.5, 0.2];

/** A server that writes more tokens a second has a GPU, where a batch costs little more than one sample. */
const BATCHING_SPEED = 25;

export const TOO_LARGE = "it is too large for the model's window";

export interface Request {
  /** Counts the step's samples in this attempt, from 1. */
  number: number;
  /** Drawn to be compared with code that passes. */
  isRival?: boolean;
  /** How many more may be drawn after it. */
  left: number;
  /** How often this sample has been drawn in vain. */
  redraws?: number;
  /** The functions that the design speaks of, and that the sample in place does not call. */
  helpers?: string[];
}

/** A `flaw` says why the reply is of no use. */
type Asked = Omit<Sample, 'piece'> & { flaw?: string };
const UNASKED: Asked = { reply: '', tokens: 0, flaw: TOO_LARGE };

export interface Sample {
  /** A string says why there is none. */
  piece: Piece | string;
  /** What it was taken from. */
  reply: string;
  /** Those that were written for it: none where the engine had written it before. */
  tokens: number;
}

/** Asks the model for samples of one declaration at a time. */
export class Sampler {
  readonly #model: Model;
  readonly #seed: number;
  readonly #assignment: Assignment;
  readonly #materials: Materials;
  readonly #cutOffs = new Map<Step, number>();
  /** The rivals of an earlier attempt that are still to be tried. An answer may have shown one to be right. */
  readonly #spares = new Map<Step, string[]>();
  readonly #lookahead: Lookahead<Asked>;
  /** The steps whose first sample can be asked for at any time. */
  readonly #independent = new Set<Step>();
  #isFast = false;
  /** The server starts a reply anew, so that a remark never reaches the model. */
  #ignoresLeads = false;

  constructor(model: Model, seed: number, assignment: Assignment, materials: Materials) {
    this.#model = model;
    this.#seed = seed;
    this.#assignment = assignment;
    this.#materials = materials;
    this.#lookahead = new Lookahead(model.slots ?? 1);
  }

  /** Names steps that will be drawn for, and that need no code which is still to be written. */
  expect(steps: Step[]): void {
    for (const step of steps) this.#independent.add(step);
  }

  close(): Promise<void> {
    return this.#lookahead.close();
  }

  async draw(step: Step, request: Request): Promise<Sample> {
    this.#independent.delete(step);
    const asked = await this.#lookahead.take(this.#task(step, request), this.#tasksAfter(step, request));
    return { ...asked, piece: asked.flaw ?? (await this.#pieceOf(step, asked.reply)) };
  }

  /** The next rival of an earlier attempt, which was written before the last answer. */
  async spare(step: Step): Promise<Sample | undefined> {
    const spares = this.#spares.get(step) ?? [...(this.#materials.bench.earlierWork(step)?.rivals ?? [])];
    this.#spares.set(step, spares);
    const reply = spares.shift();
    return reply === undefined ? undefined : { reply, tokens: 0, piece: await this.#pieceOf(step, reply) };
  }

  /** Samples to compare with the code in place. `effort` is the share of the usual tokens that they may take. */
  async *rivals(step: Step, effort: number): AsyncGenerator<Sample> {
    for (let spare = await this.spare(step); spare; spare = await this.spare(step)) yield spare;
    const replies = new Set<string>();
    let [tokens, repeats] = [0, 0];
    for (let number = 1; number <= RIVALS.most && repeats < MAX_REPEATS; number++) {
      if (number > RIVALS.least && tokens >= RIVALS.tokens * effort) return;
      const sample = await this.draw(step, { number, isRival: true, left: RIVALS.most - number });
      if (sample.piece === TOO_LARGE) return;
      if (sample.tokens > 0) repeats = replies.has(sample.reply) ? repeats + 1 : 0;
      tokens += sample.tokens;
      replies.add(sample.reply);
      yield sample;
    }
  }

  async #pieceOf(step: Step, reply: string): Promise<Piece | string> {
    const { bench } = this.#materials;
    const source = await bench.open(step.file);
    if (source && step.kind !== 'file') return takePiece(reply, step, source, bench.habits);
    const code = fencedFile(reply, step.file);
    return code ? { code } : 'it holds no code';
  }

  #task(step: Step, request: Request): Task<Asked> {
    const key = [step.file, step.title, request.number, request.isRival].join('\0');
    return { key, start: (signal) => this.#ask(step, request, signal) };
  }

  /** First samples are needed for sure. Further ones may not be, so they are drawn early only where that is cheap. */
  #tasksAfter(step: Step, { number, isRival, left }: Request): Task<Asked>[] {
    const length = this.#isFast && (isRival || number > 1) ? left : 0;
    const further = Array.from({ length }, (_, at) => ({ number: number + 1 + at, isRival, left: left - 1 - at }));
    return [
      ...further.map((request) => this.#task(step, request)),
      ...[...this.#independent].map((each) => this.#task(each, { number: 1, left: 0 })),
    ];
  }

  async #ask(step: Step, request: Request, closing: AbortSignal): Promise<Asked> {
    const { order, caller, trace } = this.#assignment;
    const { bench } = this.#materials;
    const source = await bench.open(step.file);
    const { angle, showsUnrelated, ...approach } = this.#approach(step, request);
    const fitted = await this.#fit(step, source, angle, showsUnrelated);
    if (!fitted) return UNASKED;
    const { prompt, lead, isCut } = fitted;
    const { number, isRival, redraws = 0 } = request;
    // A function without a block has no place for a remark, and its likeliest reply is then the plain one again.
    const temperature = lead.includes(angle.remark ?? '') ? approach.temperature : TEMPERATURE.late;
    if (isCut && number + redraws === 1 && !isRival) {
      const message = `The model gets only a part of what the design says about ${step.title}, which is too long.`;
      caller.emit({ type: 'notice', message, hint: 'Split it, or load a larger window.' });
    }
    const inPlace = isRival && estimateTokens((await bench.codeOf(step)) ?? '');
    const longest = inPlace ? Math.ceil(inPlace * RIVAL_LENGTH.times + RIVAL_LENGTH.plusTokens) : Infinity;
    const maxTokens = Math.min(fitted.maxTokens, longest);
    const turn = (isRival ? 101 - number : number) + redraws * 100_003;
    const seed = (this.#seed * 1_000_003 + order.attempt * 10_007 + step.line * 101 + turn) % 2 ** 31;

    let streamed = '';
    const started = performance.now();
    const reply = await this.#model
      .chat({
        ...{ prefill: lead, maxTokens, temperature, seed, signal: AbortSignal.any([caller.signal, closing]) },
        messages: [{ role: 'user', content: prompt }],
        unwanted: source && step.kind === 'function' ? REMARKS[source.language.lexicon.comment] : undefined,
        onText(piece) {
          streamed += piece;
          return isComplete(streamed, step, source) ? 'stop' : undefined;
        },
      })
      .catch((error) => {
        if (codeOf(error) !== 'context-overflow') throw error;
      });
    if (!reply) return UNASKED;
    const { text, usage, cutOff } = reply;
    const seconds = Math.round(performance.now() - started) / 1000;
    this.#isFast ||= usage.completionTokens > BATCHING_SPEED * seconds;
    this.#ignoresLeads ||= !text.startsWith(lead);
    const asked = { step: step.title, sample: number, seed, prompt, prefill: lead };
    trace({ type: 'reply', ...asked, reply: text, ...usage, seconds });
    if (cutOff && !isRival) this.#cutOffs.set(step, (this.#cutOffs.get(step) ?? 0) + 1);
    return {
      reply: withoutRemark(text, angle),
      tokens: usage.completionTokens,
      flaw: cutOff ? 'it was cut off' : undefined,
    };
  }

  /** The angles take turns, each first with its likeliest reply. Rivals start after the plain one. */
  #approach(step: Step, { number, isRival, redraws = 0, helpers = [] }: Request) {
    const { bench, notes } = this.#materials;
    const angles = this.#ignoresLeads ? [{}] : anglesOn(step, notes.of(step));
    if (isRival)
      return { angle: angles[number % angles.length] ?? {}, temperature: angles[number] ? 0 : TEMPERATURE.late };
    // An attempt that failed has had the likeliest replies. An answer adds an example, and so makes others likeliest.
    const earlier = bench.earlierWork(step);
    const isRetry = this.#assignment.order.setbacks.length > 0 || (earlier && !earlier.questions);
    const isFirst = number <= angles.length && redraws === 0 && !isRetry;
    const temperature = isFirst ? 0 : TEMPERATURE[number < angles.length + EARLY_SAMPLES ? 'early' : 'late'];
    const angle = angles[(number - 1) % angles.length] ?? {};
    // Only every other time, since a design may have a function's name as a word and not mean it.
    const isLed = helpers.length > 0 && number % 2 === 0;
    return { angle: isLed ? calling(helpers, angle) : angle, temperature, showsUnrelated: number > NARROW_SAMPLES };
  }

  async #fit(step: Step, source: EditedFile | undefined, angle: Angle, showsUnrelated = false) {
    const { contextWindow } = this.#model;
    const growth = 2 ** Math.min(this.#cutOffs.get(step) ?? 0, MAX_DOUBLINGS);
    for (const share of [SHARE_BY_TIER[tierOf(contextWindow)], ...SMALLER_SHARES]) {
      const prompt = await promptFor(step, source, this.#materials, { share, showsUnrelated });
      const { text, opening, words, previous = '', isCut } = prompt;
      const lead = leadOf(step, source, opening, angle);
      const least = REPLY_TOKENS + estimateTokens(previous);
      const room = contextWindow - estimatePrompt({ messages: [{ role: 'user', content: text + lead }] });
      const maxTokens = Math.min(room, least * growth + estimateTokens(words.join(' ')));
      if (maxTokens >= least) return { prompt: text, lead, maxTokens, isCut };
    }
    return undefined;
  }
}
