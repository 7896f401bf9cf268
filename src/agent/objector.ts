import type { CheckResult } from '../checks/check-result.ts';
import type { Reply } from '../model/chat.ts';
import { renderTemplate } from '../system/templates.ts';
import type { Editor } from '../tools/editing.ts';
import type { Restart } from '../tools/tool-loop.ts';
import type { Assignment, Finding, WorkOrder } from './agent.ts';
import type { Workbench } from './declarations/workbench.ts';
import { applyReply } from './reply-edits.ts';
import type { SecondTries } from './second-tries.ts';

/** A model that writes in text is a small one, which second tries get further than more objections would. */
const MAX_OBJECTIONS = { withTools: 4, inText: 1 };

interface Means {
  editor: Editor;
  bench: Workbench;
  describe(left: WorkOrder): string;
  /** For a model that writes its code in text. */
  secondTries?: SecondTries;
}

/** Verifies each time that the model says it is done, for as long as it answers with new edits. */
export class Objector {
  readonly #assignment: Assignment;
  readonly #means: Means;
  #objections = 0;
  /** What was left after so many edits. */
  #known?: { edits: number; left: WorkOrder };

  constructor(assignment: Assignment, means: Means) {
    this.#assignment = assignment;
    this.#means = means;
  }

  async objectTo(reply: Reply): Promise<string | Restart | undefined> {
    const { editor, secondTries } = this.#means;
    if (secondTries?.haveBegun) {
      const before = await this.#left();
      await secondTries.apply(reply.text);
      if (!hasGainedOn(before, await this.#left()) && (await secondTries.takeBack()))
        this.#known = { edits: editor.edits(), left: before };
      return secondTries.next(await this.#left());
    }
    const faults = await this.#faultsOf(reply);
    if (!faults) return undefined;
    const restart = editor.edits() > 0 ? await secondTries?.next(await this.#left()) : undefined;
    if (restart || ++this.#objections > MAX_OBJECTIONS[secondTries ? 'inText' : 'withTools']) return restart;
    return renderTemplate('prompts/objection', { ...faults, writesInText: Boolean(secondTries) }).trim();
  }

  /** Makes the edits in the reply. Undefined when it leaves nothing new to object to. */
  async #faultsOf({ text, cutOff }: Reply) {
    if (cutOff) return { cutOff };
    const { editor, bench, describe } = this.#means;
    const seen = this.#known?.edits;
    const mayQuote = editor.edits() > (seen ?? 0);
    if (mayQuote && isFinished(await this.#left())) return undefined;
    const results = await applyReply(text, { ...this.#assignment, editor, bench, mayQuote });
    const isRefused = editor.refusals.size > 0 && results.length > 0;
    if (editor.edits() === seen && !isRefused) return undefined;
    const left = await this.#left();
    if (editor.edits() === (seen ?? 0)) return { results };
    if (isFinished(left)) return isRefused ? { results } : undefined;
    return { results, order: describe(left) };
  }

  /** Where only tests were to be written, the stepwise agent has nothing to add. */
  async hasHeadway(): Promise<boolean> {
    const left = await this.#left();
    return isFinished(left) || hasGainedOn(this.#assignment.order, left);
  }

  /** As when a wrong import keeps the tests from loading, which no rewrite of a function would mend. */
  async failsEveryTest(): Promise<boolean> {
    const tests = (await this.#left()).failedChecks.flatMap(({ tests = [] }) => tests);
    return tests.length > 0 && tests.every(({ status }) => status === 'failed');
  }

  async #left(): Promise<WorkOrder> {
    const edits = this.#means.editor.edits();
    if (this.#known?.edits !== edits)
      this.#known = { edits, left: edits > 0 ? await workLeft(this.#assignment) : this.#assignment.order };
    return this.#known.left;
  }
}

/** A requirement is met by a run of all the tests, which only the end of the attempt makes. */
const isOpen = ({ claim, item }: Finding) => item.status === 'gap' && claim.kind !== 'requirement';

const isFinished = ({ inScope, failedChecks }: WorkOrder) => !inScope.some(isOpen) && failedChecks.length === 0;

function hasGainedOn(before: WorkOrder, after: WorkOrder): boolean {
  const gaps = ({ inScope }: WorkOrder) => inScope.filter(isOpen).length;
  const failures = ({ failedChecks }: WorkOrder) =>
    failedChecks.reduce((sum, { tests }) => sum + (tests?.filter(({ status }) => status === 'failed').length ?? 1), 0);
  return gaps(after) < gaps(before) || failures(after) < failures(before);
}

async function workLeft(assignment: Assignment): Promise<WorkOrder> {
  const { order, verifier } = assignment;
  const wanted = new Set(order.inScope.map(({ claim }) => claim.id));
  for (const { claim, item } of order.findings) if (item.status === 'met') wanted.add(claim.id);
  const inScope = (await verifier.measure()).filter((finding) => isOpen(finding) && wanted.has(finding.claim.id));
  return { ...order, inScope, failedChecks: await failedChecks(assignment), setbacks: [] };
}

async function failedChecks({ order, verifier }: Assignment): Promise<CheckResult[]> {
  const failuresOf = (results: CheckResult[]) =>
    results.filter(({ passed }) => !passed).flatMap(order.withoutUnrelated);
  const results = await verifier.runTests(order.testFiles);
  const failed = failuresOf(results);
  const untried = order.failedChecks.some(({ name }) => !results.some((each) => each.name === name));
  return failed.length === 0 && untried ? failuresOf(await verifier.runChecks()) : failed;
}
