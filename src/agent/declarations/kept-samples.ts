import type { Question } from '../../gap/question.ts';
import { isExampleOf, parseProbe } from '../../proof/examples/probe.ts';
import type { Finding } from '../agent.ts';
import type { Examination, Examiner } from './examiner.ts';
import type { Step } from './step.ts';

/** The steps that have a sample in place, and what has been asked about each. */
export class KeptSamples {
  readonly #examinations = new Map<Step, Examination>();
  readonly #refuted = new Set<Step>();
  /** The steps whose code gives an answer that it was not shown. */
  readonly #foresaw = new Set<Step>();

  /** Takes up a sample that an earlier attempt left in place. */
  resume(step: Step, { questions, rivals }: Examination, findings: Finding[]): void {
    const answerTo = ({ call }: Question) => {
      const probe = parseProbe(call) ?? [];
      return findings.find(({ claim }) => claim.kind === 'example' && isExampleOf(claim, probe))?.item;
    };
    this.#examinations.set(step, { questions, rivals });
    if (questions?.some((each) => answerTo(each)?.status === 'gap')) this.#refuted.add(step);
  }

  /** A spare was written before the last answer. */
  put(step: Step, { isSpare }: { isSpare: boolean }): void {
    this.#examinations.set(step, {});
    this.#foresaw[isSpare ? 'add' : 'delete'](step);
  }

  has(step: Step): boolean {
    return this.#examinations.has(step);
  }

  /** One of its questions has got another answer than its code gave. */
  isRefuted(step: Step): boolean {
    return this.#refuted.has(step);
  }

  unexamined(): Step[] {
    return this.all().flatMap(([step, { questions }]) => (questions ? [] : step));
  }

  async examine(step: Step, examiner: Examiner): Promise<void> {
    this.#examinations.set(step, await examiner.examine(step, this.#foresaw.has(step)));
  }

  all(): [Step, Examination][] {
    return [...this.#examinations];
  }
}
