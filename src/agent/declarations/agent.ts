import type { Model } from '../../model/chat.ts';
import { listed } from '../../system/words.ts';
import type { Agent, AgentReport, Assignment, Finding } from '../agent.ts';
import { Examiner } from './examiner.ts';
import type { Materials } from './prompt.ts';
import { removeStubs, removeUnneeded, removeWhatGoes } from './removals.ts';
import { givenCode, Scaffold } from './scaffold.ts';
import { callName, type Step } from './step.ts';
import { openWorkshop } from './workshop.ts';

/** The agent for small models: it asks for one declaration at a time, and draws samples until its tests and examples pass. */
export function createDeclarationAgent(model: Model, { seed = 0 }: { seed?: number } = {}): Agent {
  return {
    description: `${model.description}, one declaration at a time`,
    confined: true,
    work: (assignment) => work(model, seed, assignment),
  };
}

/** Compares what the order lists as written with rival samples, and changes no code. */
export async function crossCheck(model: Model, seed: number, assignment: Assignment): Promise<AgentReport> {
  const workshop = await openWorkshop(model, seed, assignment);
  const { materials, trials, sampler, search } = workshop;
  materials.coverage.observe(trials.outcomes);
  try {
    await search.examine(new Examiner(assignment, workshop, 'light'));
  } finally {
    await sampler.close();
  }
  return { written: await search.written() };
}

async function work(model: Model, seed: number, assignment: Assignment): Promise<AgentReport> {
  const { order, caller, verifier } = assignment;
  const workshop = await openWorkshop(model, seed, assignment);
  const { steps, claimsInScope, isInScope, cases, examples, materials, trials, sampler, search } = workshop;
  const examiner = order.mayAsk ? new Examiner(assignment, workshop, 'thorough') : undefined;
  const { design, bench, coverage } = materials;

  // A test file loads only once everything that it imports exists, in scope or not.
  const isImported = (step: Step) =>
    step.kind === 'function' && !step.owner && cases.some(({ names }) => names.has(callName(step)));
  // A "property" may turn out to be a field, which the early stub of a getter would keep the constructor from assigning.
  const mayBeField = (step: Step) => !step.claim && step.access === 'getter';
  const scaffold = new Scaffold(bench, design, steps);
  const lay = async (some: Step[]) => {
    const missing = some.filter((step) => search.isOpen(step));
    for (const step of await scaffold.layAll(missing, trials)) if (step.kind === 'function') materials.stubs.add(step);
    coverage.observe(trials.outcomes);
  };
  await lay(steps.filter((step) => !mayBeField(step) && (isInScope(step) || isImported(step))));

  const report = () =>
    caller.emit({ type: 'measured', feature: order.feature, matchRate: verifier.rateOf(bench.findings) });
  const open = steps.filter((step) => isInScope(step) && search.isOpen(step));
  let [position, total] = [0, open.length];
  const settle = async (step: Step) => {
    total = Math.max(total, ++position);
    if (mayBeField(step)) await lay([step]);
    await search.settle(step, ({ title, file }) =>
      caller.emit({ type: 'declaration', name: title, file, position, total }),
    );
    report();
    if (examiner) await search.examineEarly(step, examiner);
  };
  report();
  sampler.expect(await independent(open, materials));
  try {
    for (const step of open) if (search.isOpen(step)) await settle(step);
    for (let step = search.suspect(); step; step = search.suspect()) await settle(step);
    await removeWhatGoes(order, bench, trials);
    const guessed = open.filter(({ claim, owner, isConstructor }) => owner && !claim && !isConstructor);
    await removeUnneeded(guessed, bench, trials);
    // Last, since a removal may be what lets the tests pass.
    if (examiner) await search.examine(examiner);
  } finally {
    await sampler.close();
  }

  await removeStubs(
    [...materials.stubs].filter(
      // A barrel cannot be loaded without what it offers.
      (step) => (!isInScope(step) && !step.barrel) || (bench.itemOf(step)?.status !== 'gap' && step.isConstructor),
    ),
    bench,
  );
  const left = bench.findings.filter(
    ({ claim, item }) => item.status === 'gap' && claimsInScope.has(claim.id) && !item.cause && !examples.has(claim.id),
  );
  const isPlanned = ({ claim }: Finding) => steps.some((step) => step.claim?.id === claim.id && isInScope(step));
  tellOfGaps(
    caller,
    left.filter((finding) => finding.claim.kind === 'change' || !isPlanned(finding)),
  );
  return { written: await search.written() };
}

function tellOfGaps(caller: Assignment['caller'], gaps: Finding[]): void {
  if (gaps.length === 0) return;
  const message = `The local agent cannot close these gaps: ${listed(gaps.map(({ item }) => item.name))}.`;
  const remedy = gaps.every(({ claim }) => claim.kind === 'change' && claim.subject?.kind === 'function')
    ? 'give each an example that the old code fails'
    : 'name the file that each belongs in';
  caller.emit({ type: 'notice', message, hint: `Close them yourself, or ${remedy}.` });
}

/** The functions that the model is to write, and that neither name another open step nor share a class's state. */
async function independent(open: Step[], { bench, notes }: Materials): Promise<Step[]> {
  const steps: Step[] = [];
  for (const step of open.filter(({ kind, owner }) => kind === 'function' && !owner)) {
    const source = await bench.open(step.file);
    const isWaiting = notes.namedBy(step).some((each) => open.includes(each));
    if (source && !isWaiting && !givenCode(step, source)) steps.push(step);
  }
  return steps;
}
