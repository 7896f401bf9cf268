import { renderTemplate } from '../system/templates.ts';
import type { Editor } from '../tools/editing.ts';
import { failureOf } from '../tools/tool.ts';
import type { Restart } from '../tools/tool-loop.ts';
import type { WorkOrder } from './agent.ts';
import { DesignNotes } from './declarations/design-notes.ts';
import { exampleTexts } from './declarations/examples.ts';
import { leadOf } from './declarations/leads.ts';
import { planSteps } from './declarations/plan.ts';
import type { Planning } from './declarations/planning.ts';
import { isComplete, takePiece } from './declarations/reply.ts';
import { openingOf } from './declarations/signature.ts';
import { type EditedFile, findDeclaration } from './declarations/source.ts';
import type { Step } from './declarations/step.ts';
import type { TestText } from './test-text.ts';

const MAX_TRIES = 5;
const SHOWN_TESTS = 2;

/** Shown its failed code, a small model writes it again. So it starts over, on the function that is likeliest at fault. */
export class SecondTries {
  readonly #planning: Planning;
  readonly #editor: Editor;
  readonly #tried: string[] = [];
  #asked?: { step: Step; source: EditedFile };

  constructor(planning: Planning, editor: Editor) {
    this.#planning = planning;
    this.#editor = editor;
  }

  /** Undefined once the tries are spent, or where nothing that is `left` points to a function that the model was to write. */
  async next(left: WorkOrder): Promise<Restart | undefined> {
    if (this.#tried.length === MAX_TRIES) return undefined;
    const { order, bench } = this.#planning;
    const steps = (await planSteps(this.#planning)).filter(({ kind }) => kind === 'function');
    const { step, failing, isGap } = (await this.#suspects(steps, left))[0] ?? {};
    const source = step && (await bench.open(step.file));
    if (!source) return undefined;
    this.#tried.push(step.title);
    this.#asked = { step, source };
    const declaration = isGap ? undefined : findDeclaration(source, step);
    // Its docstring is the model's own, and would lead it the same way.
    const opening = declaration && openingOf(source, declaration)?.split('"""')[0]?.trimEnd();
    const notes = new DesignNotes(order, steps, source.language.lexicon).of(step);
    return {
      message: renderTemplate('prompts/second-try', { step, notes, tests: failing?.slice(0, SHOWN_TESTS) }).trim(),
      prefill: leadOf(step, source, opening, {}),
    };
  }

  get haveBegun(): boolean {
    return this.#asked !== undefined;
  }

  isComplete(reply: string): boolean {
    return this.#asked !== undefined && isComplete(reply, this.#asked.step, this.#asked.source);
  }

  /** Takes only the function that was asked for out of a reply, since the others may be right as they are. */
  async apply(reply: string): Promise<void> {
    const { bench } = this.#planning;
    const { step, source } = this.#asked ?? {};
    const piece = step && source && (await takePiece(reply, step, source, bench.habits));
    if (!piece || typeof piece === 'string') return;
    const text = await bench.compose(step, piece);
    await this.#editor.change(step.file, () => text).catch(failureOf);
  }

  /** Puts the file back as it was when the function was asked for. False if a guard refuses that. */
  async takeBack(): Promise<boolean> {
    const source = this.#asked?.source;
    if (!source) return false;
    await this.#editor.change(source.path, () => source.text).catch(failureOf);
    return !this.#editor.refusals.has(source.path);
  }

  /** Gaps first, and then by the share of their tests and examples that fail. Each try lessens the suspicion. */
  async #suspects(steps: Step[], left: WorkOrder) {
    const { order, bench, cases } = this.#planning;
    const gaps = new Set(left.inScope.map(({ claim }) => claim.id));
    const results = left.failedChecks.flatMap(({ tests = [] }) => tests);
    const examples = exampleTexts(order, (await bench.open(steps[0]?.file ?? ''))?.language);
    const failed = new Set<TestText>([
      ...cases.filter((each) => results.some(({ name, status }) => name === each.name && status === 'failed')),
      ...[...examples].flatMap(([id, example]) => (gaps.has(id) ? example : [])),
    ]);
    const isOutOfScope = ({ claim }: Step) => claim && !order.inScope.some((each) => each.claim.id === claim.id);
    return steps
      .filter((step) => bench.wasMissing(step) && !isOutOfScope(step))
      .map((step) => {
        const tests = [...cases, ...examples.values()].filter(({ names }) => names.has(step.name));
        const [failing, isGap] = [tests.filter((each) => failed.has(each)), gaps.has(step.claim?.id ?? '')];
        const turn = this.#tried.filter((title) => title === step.title).length + 1;
        return { step, failing, isGap, suspicion: (Number(isGap) + failing.length / (tests.length + 1)) / turn };
      })
      .filter(({ suspicion }) => suspicion > 0)
      .sort((a, b) => b.suspicion - a.suspicion);
  }
}
