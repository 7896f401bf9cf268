import { posix } from 'node:path';
import { qualifiedName } from '../../code/facts.ts';
import { namesIn } from '../../code/syntax/words.ts';
import { escapePattern } from '../../system/patterns.ts';
import { isAssertion, type TestText } from '../test-text.ts';
import type { Outcome, Outcomes } from './outcomes.ts';
import { segmentsOf } from './routes.ts';
import { UNWRITTEN } from './scaffold.ts';
import { callName, type Step } from './step.ts';
import type { Workbench } from './workbench.ts';

const SAYS_UNWRITTEN = new RegExp(`${UNWRITTEN}: ([\\p{L}\\p{N}_$#.]*)`, 'u');

/** Which tests reach which steps: those that they name or else were seen to run into, and those that these use. */
export class Coverage {
  readonly #cases: TestText[];
  readonly #steps: Step[];
  readonly #bench: Workbench;
  readonly #named = new Map<TestText, Step[]>();
  readonly #struck = new Map<TestText, Set<Step>>();
  readonly #uses = new Map<Step, Step[]>();

  constructor(cases: TestText[], steps: Step[], bench: Workbench) {
    this.#cases = cases;
    this.#steps = steps;
    this.#bench = bench;
    for (const each of cases)
      this.#named.set(
        each,
        steps.filter((step) => names(each, step)),
      );
  }

  /** Reads again what this step's code uses. */
  async refresh(step: Step): Promise<void> {
    const [source, code] = [await this.#bench.open(step.file), await this.#bench.codeOf(step)];
    const used = source && code && step.kind !== 'type' ? namesIn(code, source.language.lexicon) : new Set();
    // A variable of its own may have the name of another function.
    const isUsed = (name: string) =>
      used.has(name) && !new RegExp(`(?<![\\w.])${escapePattern(name)} = `).test(code ?? '');
    this.#uses.set(
      step,
      this.#steps.filter((each) => each !== step && each.kind === 'function' && isUsed(callName(each))),
    );
  }

  /** A test that fails at a step's stub reaches it, even if only through code that was there before. */
  observe(outcomes: Outcomes): void {
    for (const { testCase, message } of outcomes.values()) {
      const name = SAYS_UNWRITTEN.exec(message)?.[1];
      if (!testCase || !name) continue;
      const step = this.#steps.find((each) => each.kind === 'function' && qualifiedName(each) === name);
      if (step) this.#struck.set(testCase, (this.#struck.get(testCase) ?? new Set<Step>()).add(step));
    }
  }

  usedBy(step: Step): Step[] {
    return this.#uses.get(step) ?? [];
  }

  /** A test of plain assertions that fails tells only of the one at which it stopped. */
  reachedBy(outcome: Outcome): Step[] {
    const { testCase, passed } = outcome;
    const named = (testCase && this.#named.get(testCase)) ?? [];
    const isPlain = named.every(({ owner }) => !owner) && testCase?.statements.every(isAssertion);
    const stoppedAt = isPlain && !passed ? this.#stoppedAt(outcome) : undefined;
    const culprits = named.filter((step) => stoppedAt?.includes(callName(step)));
    const struck = (testCase && this.#struck.get(testCase)) ?? [];
    const reached = new Set([culprits, named].find((steps) => steps.length > 0) ?? struck);
    for (const step of reached) for (const used of this.usedBy(step)) reached.add(used);
    return [...reached];
  }

  /** The tests that name it, those about the fewest other steps first. */
  casesOf(step: Step): TestText[] {
    const breadth = (each: TestText) => this.#named.get(each)?.length ?? 0;
    return this.#cases.filter((each) => this.#named.get(each)?.includes(step)).sort((a, b) => breadth(a) - breadth(b));
  }

  /** Of a test that only asserts, the assertions about this step. Of any other, everything. */
  statementsOf(step: Step, { statements }: TestText): string[] {
    const isAbout = (statement: string) => step.kind === 'route' || statement.includes(callName(step));
    const isPlain = statements.every(isAssertion) && statements.some(isAbout) && !step.owner;
    return isPlain ? statements.filter(isAbout) : statements;
  }

  assertionsOf(step: Step): string[] {
    return this.casesOf(step).flatMap((each) => this.statementsOf(step, each).filter(isAssertion));
  }

  /** The assertion on a line that the failure names. */
  #stoppedAt({ testCase, message }: Outcome): string | undefined {
    if (!testCase) return undefined;
    const lines = this.#bench.habits.read(testCase.file)?.split('\n') ?? [];
    const places = new RegExp(`${escapePattern(posix.basename(testCase.file))}(?::|", line )(\\d+)`, 'g');
    return [...message.matchAll(places)]
      .map(([, number]) => lines[Number(number) - 1]?.trim())
      .map((line) => testCase.statements.find((each) => line && isAssertion(each) && each.includes(line)))
      .find(Boolean);
  }

  /** The failures that say something about the code so far, and not just that more is still to be written. */
  failures(outcomes: Outcomes, awaited: Step[]): [id: string, reached: Step[]][] {
    return [...outcomes]
      .filter(([, { passed, message, testCase }]) => !passed && testCase && !SAYS_UNWRITTEN.test(message))
      .map(([id, outcome]): [string, Step[]] => [id, this.reachedBy(outcome)])
      .filter(([, reached]) => !reached.some((step) => awaited.includes(step)));
  }

  passes(outcomes: Outcomes, step: Step): number {
    return [...outcomes.values()].filter((each) => each.passed && this.reachedBy(each).includes(step)).length;
  }
}

/** Python's `len(x)` calls `__len__`, and `in` calls `__contains__`. */
function wordsFor(step: Step): string[] {
  const [, special] = step.isConstructor ? [] : (/^__([a-z]+)__$/.exec(step.name) ?? []);
  return [callName(step), step.alias ?? (special === 'contains' ? 'in' : special) ?? []].flat();
}

function names(testCase: TestText, step: Step): boolean {
  const isEndpoint = step.title.includes(' /');
  if (!isEndpoint) return step.kind !== 'file' && wordsFor(step).some((word) => testCase.names.has(word));
  const code = [...testCase.setup, ...testCase.statements].join('\n');
  const method = step.title.split(' ')[0] ?? '';
  const hasMethod = method === 'GET' || new RegExp(`\\b${method}\\b`, 'i').test(code);
  return hasMethod && segmentsOf(step.title).every((each) => code.includes(`/${each}`));
}
