// What writing a feature's declarations and examining them both start from.

import { SCRIPT_LIKE } from '../../code/syntax/lexicon.ts';
import type { Model } from '../../model/chat.ts';
import type { Assignment } from '../agent.ts';
import { Coverage } from './coverage.ts';
import { defaultsIn } from './defaults.ts';
import { DesignNotes } from './design-notes.ts';
import { exampleTexts } from './examples.ts';
import { inDependencyOrder, planSteps } from './plan.ts';
import { startPlanning } from './planning.ts';
import { Sampler } from './sampler.ts';
import { Search } from './search.ts';
import type { Step } from './step.ts';
import { Trials } from './trials.ts';

/** Plans the steps, runs their tests once, and takes up the work of earlier attempts. */
export async function openWorkshop(model: Model, seed: number, assignment: Assignment) {
  const { order } = assignment;
  const planning = await startPlanning(assignment);
  const { bench, cases, locator } = planning;
  const planned = await planSteps(planning);
  bench.relateTo({ meant: planned.map(({ file }) => file) });

  const language = (await bench.open(locator.claimedFiles()[0] ?? planned[0]?.file ?? ''))?.language;
  const examples = exampleTexts(order, language);
  const described = planned.filter(({ kind }) => kind === 'function' || kind === 'route');
  const notes = new DesignNotes(order, described, language?.lexicon ?? SCRIPT_LIKE);
  for (const step of described) step.defaults = defaultsIn(notes.of(step));
  const coverage = new Coverage([...examples.values(), ...cases], planned, bench);
  for (const step of planned) await coverage.refresh(step);
  const steps = inDependencyOrder(planned, (step) => [...coverage.usedBy(step), ...notes.namedBy(step)]);

  const claimsInScope = new Set(order.inScope.map(({ claim }) => claim.id));
  const isInScope = scopeOf(assignment, claimsInScope, steps);
  const trials = new Trials(assignment, bench, cases, examples);
  const failing = () =>
    new Set([...trials.outcomes.values()].filter(({ passed }) => !passed).map(({ testCase }) => testCase));
  const design = order.design.text;
  const materials = { design, notes, bench, coverage, failing, stubs: new Set<Step>(), failed: new Set<Step>() };
  const sampler = new Sampler(model, seed, assignment, materials);
  const search = new Search(assignment, materials, sampler, trials, steps.filter(isInScope));
  await trials.start();
  search.resume();
  return { steps, claimsInScope, isInScope, cases, examples, materials, trials, sampler, search };
}

function scopeOf({ order, workspace }: Assignment, claims: Set<string>, steps: Step[]): (step: Step) => boolean {
  const isClaimedInScope = ({ claim }: Step) => claim !== undefined && claims.has(claim.id);
  const isUnscoped = order.inScope.length === order.findings.length;
  // What the design only implies goes with the claims of its file.
  const goesAlong = ({ claim, file }: Step) =>
    !claim && (isUnscoped || steps.some((each) => each.file === file && isClaimedInScope(each)));
  return (step) => !workspace.refusal(step.file) && (isClaimedInScope(step) || goesAlong(step));
}
