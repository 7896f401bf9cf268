import { languageOf } from '../code/languages/index.ts';
import { designDrops } from '../edits/guards/commission.ts';
import type { Model } from '../model/chat.ts';
import { estimateTokens } from '../model/tokens.ts';
import { renderTemplate } from '../system/templates.ts';
import { clipMiddle } from '../tools/clip.ts';
import { openEditor } from '../tools/editing.ts';
import { unlessRefused } from '../tools/open-files.ts';
import { FORGOT, type LoopOutcome, runToolLoop } from '../tools/tool-loop.ts';
import { charsWithin, isSmall } from '../tools/window.ts';
import type { Agent, AgentReport, Assignment, WorkOrder } from './agent.ts';
import { commissionOf } from './commission.ts';
import { createDeclarationAgent, crossCheck } from './declarations/agent.ts';
import { familyOf } from './declarations/examples.ts';
import { startPlanning } from './declarations/planning.ts';
import { Objector } from './objector.ts';
import { filesToChange, untilCodeFor } from './reply-edits.ts';
import { SecondTries } from './second-tries.ts';
import { type Brevity, renderWorkOrder } from './work-order.ts';
import { writtenIn } from './written.ts';

const MAX_TURNS = 60;
/** A small model runs on a CPU, where each token counts, and what it has not done soon it will not do. */
const LIMITS = {
  small: { replyTokens: 1000, turnsWithoutEdit: 5, shownTests: 3 },
  large: { replyTokens: 16_000, turnsWithoutEdit: 30, shownTests: undefined },
};
/** The share of the window that a work order may take, and the design beside it. */
const ORDER_SHARE = 0.2;
/** The files to change, their tests and what the design points to are shown up to this size in all, which saves the turns that would read them. */
const SHOWN_FILE_TOKENS = 1200;
const ENDINGS: Partial<Record<LoopOutcome['ending'], string>> = {
  'out-of-turns': `The model used all ${MAX_TURNS} turns of this attempt.`,
  repeating: 'The model kept repeating its calls.',
};

/** The agent for capable models: it reads and edits with tools, and is shown what still fails when it says that it is done. */
export function createToolAgent(model: Model, { seed }: { seed?: number } = {}): Agent {
  return {
    description: `${model.description}, with tools`,
    confined: true,
    async work(assignment) {
      const { report, hasHeadway } = await workWithTools(model, assignment, seed);
      const isDone = hasHeadway && !isSmall(model);
      const mayAsk = assignment.order.mayAsk && report.written.some(({ file }) => familyOf(languageOf(file)));
      if (isDone && !mayAsk) return report;
      const message = 'The model made no headway with tools, so it goes on one declaration at a time.';
      if (!hasHeadway) assignment.caller.emit({ type: 'notice', message });
      const order = { ...assignment.order, written: [...report.written, ...assignment.order.written] };
      // The other agent finishes what a small model began. Either way the code is compared with rival samples.
      const { written } = isDone
        ? await crossCheck(model, seed ?? 0, { ...assignment, order })
        : await createDeclarationAgent(model, { seed }).work({ ...assignment, order });
      return { ...report, written: [...report.written, ...written] };
    },
  };
}

async function workWithTools(model: Model, assignment: Assignment, seed: number | undefined) {
  const { order, workspace, caller, trace } = assignment;
  const limits = LIMITS[isSmall(model) ? 'small' : 'large'];
  // Read first, since a test that the model writes vouches for nothing.
  const planning = await startPlanning(assignment);
  const { bench, cases } = planning;
  const commission = commissionOf(order, workspace.read);
  const editor = openEditor(workspace, { mayDrop: (drop) => designDrops(commission, drop), commission });
  const room = model.contextWindow * ORDER_SHARE;
  const design = estimateTokens(order.design.text) <= room ? order.design : undefined;
  const describe = (each: WorkOrder, brevity: Brevity) => {
    const text = renderWorkOrder(each, { hasDesign: design !== undefined, shownTests: limits.shownTests, ...brevity });
    return clipMiddle(text, charsWithin(text, room));
  };
  const wanted = filesToChange(order, workspace.list());
  const helpful = [...wanted, ...order.testFiles, ...bench.meantFiles()];
  const files = shownFiles(helpful, assignment, Math.min(SHOWN_FILE_TOKENS, room / 2));
  // A small model cannot write code inside a call's JSON: it loses its way among the escapes.
  const writesInText = isSmall(model) && wanted.every((path) => languageOf(path));
  const secondTries = writesInText ? new SecondTries(planning, editor) : undefined;
  const remind = (left: WorkOrder) => describe(left, { isReminder: true });
  const objector = new Objector(assignment, { editor, bench, describe: remind, secondTries });
  const mayDelete = !isSmall(model) || order.inScope.some(({ claim }) => claim.removed);
  const unoffered = [...(mayDelete ? [] : ['delete_file']), ...(writesInText ? ['edit_file', 'write_file'] : [])];
  // That a test cannot load a file which is still to be written says less than the test.
  const needsNoFailures =
    wanted.some((path) => !bench.habits.read(path)) &&
    order.testFiles.length > 0 &&
    order.testFiles.every((test) => files.some(({ path }) => path === test));
  let idle = { turns: 0, edits: 0 };

  const { answer, usage, ending, forgot } = await runToolLoop({
    model,
    system: renderTemplate('prompts/editing-system', { verified: true, writesInText }).trim(),
    task: renderTemplate('prompts/tool-agent', {
      order: describe(needsNoFailures ? { ...order, failedChecks: [] } : order, {}),
      design,
      files,
      writesInText,
      testFiles: order.testFiles,
    }).trim(),
    tools: editor.tools.map((tool) => (unoffered.includes(tool.name) ? { ...tool, dispensable: true } : tool)),
    maxTurns: MAX_TURNS,
    maxTokens: limits.replyTokens,
    // A later attempt must not retrace the one that was undone.
    temperature: order.attempt > 1 ? 0.6 : 0,
    seed: seed === undefined ? undefined : seed + order.attempt,
    ...(secondTries && untilCodeFor(wanted, secondTries)),
    objectTo: (reply) => objector.objectTo(reply),
    mustAnswer() {
      idle = { turns: editor.edits() === idle.edits ? idle.turns + 1 : 0, edits: editor.edits() };
      return idle.turns >= limits.turnsWithoutEdit;
    },
    needsAnswer: false,
    caller,
    trace,
  });
  const message = ENDINGS[ending];
  if (message) caller.emit({ type: 'notice', message });
  if (forgot) caller.emit({ type: 'notice', message: FORGOT });
  if (isSmall(model) && (await objector.failsEveryTest())) {
    for (const [path, text] of editor.originals) bench.restore(path, text);
    return { report: { usage, written: [] }, hasHeadway: false };
  }
  const report: AgentReport = { answer, usage, written: await writtenIn(assignment, editor.originals, cases) };
  return { report, hasHeadway: await objector.hasHeadway() };
}

function shownFiles(paths: string[], { workspace }: Assignment, tokens: number): { path: string; text: string }[] {
  let left = tokens;
  return [...new Set(paths)].flatMap((path) => {
    const text = unlessRefused(() => workspace.read(path));
    const size = estimateTokens(text ?? '');
    if (!text || size > left || text.includes('\0')) return [];
    left -= size;
    return { path, text };
  });
}
