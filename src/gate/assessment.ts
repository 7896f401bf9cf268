import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type CheckResult, ownTests } from '../checks/check-result.ts';
import { type Feature, isDesigned, sourceOf } from '../documents/features.ts';
import type { Measurement, Verdict } from '../gap/verdict.ts';
import type { Check } from '../project/settings.ts';
import { diskTree, type Tree } from '../project/tree.ts';
import { withDerivedProof } from '../proof/tests/hierarchy.ts';
import type { Caller } from '../system/caller.ts';
import { claimChanges } from '../workflow/claim-record.ts';
import type { Rules } from '../workflow/rules.ts';
import { type EditFault, type FeatureState, reviewsPath, unaccepted } from '../workflow/state.ts';
import { withChangesRuled } from './changes.ts';
import { withExamplesRun } from './examples.ts';
import { judge } from './judge.ts';
import type { Subject } from './subject.ts';
import { measureAndTest, withBlankingRun } from './tests.ts';
import { withUntoldTests } from './untold-tests.ts';

export interface Assessment {
  measurement: Measurement;
  /** The same without the stored reviews, which is what a reviewer answers. */
  unreviewed: Measurement;
  verdict: Verdict;
}

/** Runs a list of checks, and gives their results in its order. */
export type CheckRunner = (checks: Check[]) => Promise<CheckResult[]>;

export function checkRunner(root: string, caller: Caller): CheckRunner {
  return async (checks) =>
    checks.length > 0 ? (await import('../checks/run-checks.ts')).runChecks(root, checks, caller) : [];
}

/** What the local agent wrote, by the path of each design. */
export function writtenFor(subjects: readonly Subject[]) {
  return new Map(subjects.map(({ feature, state }) => [feature.design, state?.written ?? []]));
}

const identityOf = (check: Check) => JSON.stringify(check);

/**
 * Runs each check once for all the subjects, then measures them. `features` is all that the project has.
 * What an earlier blanking found always counts. `wantsBlanking` says for whom to find out the rest.
 */
export async function assess(
  root: string,
  subjects: readonly Subject[],
  features: readonly Feature[],
  run: CheckRunner,
  caller: Caller,
  wantsBlanking: (verdict: Verdict, subject: Subject) => boolean | Promise<boolean>,
): Promise<Assessment[]> {
  const { signal } = caller;
  const checks = new Map(subjects.flatMap(({ rules }) => rules.checks.map((check) => [identityOf(check), check])));
  const results = await run([...checks.values()]);
  const resultOf = new Map([...checks.keys()].map((identity, index) => [identity, results[index] as CheckResult]));
  const tree = diskTree(root);
  const tested = await measureAndTest(
    tree,
    subjects.map(({ feature }) => sourceOf(feature)),
    {
      tests: ownTests(results),
      allDesigns: features.filter(isDesigned).map(sourceOf),
      agentTests: subjects.flatMap(({ state }) => state?.agentTests ?? []),
      written: writtenFor(subjects),
      root,
      signal,
    },
  );
  const measured = tested.map(({ measurement }) => measurement);
  const measurements = await withExamplesRun(measured, subjects, { root, signal });
  const tried = tested.map(({ trials }, index) => ({ trials, measurement: measurements[index] as Measurement }));
  const ran = [...checks].map(([identity, check]) => ({ check, result: resultOf.get(identity) as CheckResult }));
  const faults: EditFault[][] = [];
  for (const [index, subject] of subjects.entries()) {
    faults.push(unaccepted(await faultsOf(root, subject, measurements[index] as Measurement, signal), subject.state));
  }

  async function judgeAll(isWanted: (index: number) => boolean): Promise<Assessment[]> {
    const blanked = await withBlankingRun(tried, { root, tree, ran, isWanted, caller });
    const assessments: Assessment[] = [];
    for (const [index, { feature, state, rules, base }] of subjects.entries()) {
      const own = rules.checks.map((check) => resultOf.get(identityOf(check)) as CheckResult);
      const ruled = await withChangesRuled(blanked[index] as Measurement, { root, tree, base }, state);
      const unreviewed = withUntoldTests(ruled, own);
      const reviewed = withDerivedProof(await withStoredReviews(unreviewed, tree, feature));
      const measurement = await withOpenQuestions(reviewed, state, rules);
      const notes = [...measurement.notes, ...claimChanges(state?.claims, measurement.items)];
      const standard = { ...rules, checks: own, demandsProof: state !== undefined, faults: faults[index] };
      assessments.push({ measurement, unreviewed, verdict: judge({ ...measurement, notes }, standard) });
    }
    return assessments;
  }

  const known = await judgeAll(() => false);
  const wanted: boolean[] = [];
  for (const [index, { verdict }] of known.entries())
    wanted.push(await wantsBlanking(verdict, subjects[index] as Subject));
  return wanted.includes(true) ? judgeAll((index) => wanted[index] === true) : known;
}

async function faultsOf(root: string, subject: Subject, measurement: Measurement, signal: AbortSignal) {
  if (!existsSync(join(root, '.pdca', 'attempts'))) return [];
  return (await import('./manual-work.ts')).faultsOfManualWork(root, subject, measurement, signal);
}

async function withOpenQuestions(measurement: Measurement, state: FeatureState | undefined, { proof }: Rules) {
  const asked = state?.written.flatMap(({ questions = [] }) => questions) ?? [];
  if (proof === 'none' || asked.length === 0) return measurement;
  return (await import('../proof/questions/open.ts')).withQuestions(measurement, asked, state?.answered ?? []);
}

export async function withStoredReviews(measurement: Measurement, tree: Tree, feature: Feature): Promise<Measurement> {
  const path = reviewsPath(feature);
  if (tree.size(path) === undefined) return measurement;
  return (await import('../proof/review/apply.ts')).withReviews(measurement, tree, path);
}
