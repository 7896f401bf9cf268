// What a free-form design leaves unsaid, and its tests show.

import { posix } from 'node:path';
import { qualifiedName } from '../../code/facts.ts';
import { wordsIn } from '../../code/syntax/words.ts';
import { escapePattern } from '../../system/patterns.ts';
import type { WorkOrder } from '../agent.ts';
import type { TestText } from '../test-text.ts';
import { type Locator, stemOf } from './locate.ts';
import { findDeclaration, topLevel } from './source.ts';
import type { Step } from './step.ts';
import type { Workbench } from './workbench.ts';

export interface Planning {
  order: WorkOrder;
  bench: Workbench;
  locator: Locator;
  cases: TestText[];
}

/** What the tests take from the feature's files and the design names, though not in a form that makes a claim. */
export async function unclaimedSteps(claimed: Step[], planning: Planning): Promise<Step[]> {
  const { order, bench, locator } = planning;
  const { text } = order.design;
  const taken = new Set([...order.findings.map(({ claim }) => claim.name), ...claimed.map(({ name }) => name)]);
  const steps: Step[] = [];
  for (const { name, file } of takenByTests(
    [...locator.claimedFiles(), ...claimed.map((step) => step.file)],
    planning,
  )) {
    const source = await bench.open(file);
    const at = text.search(new RegExp(`\\b${escapePattern(name)}\\b`));
    if (!source || taken.has(name) || at < 0) continue;
    taken.add(name);
    const guess = /^[A-Z][A-Z\d_]+$/.test(name) ? 'constant' : /^[A-Z]/.test(name) ? 'type' : 'function';
    const kind = topLevel(source).find((each) => each.name === name)?.kind ?? guess;
    steps.push({ kind, name, title: name, file, line: text.slice(0, at).split('\n').length });
  }
  return steps.sort((a, b) => a.line - b.line);
}

/** The names that the tests import from these files, or reach through a whole module. */
function takenByTests(files: string[], { locator, cases }: Planning): { name: string; file: string }[] {
  const code = codeOf(cases);
  return locator.imported.flatMap(({ name, local, file: from }) => {
    const module = files.find((each) => stemOf(each) === `${stemOf(from)}/${name}`);
    const file = module ?? files.find((each) => stemOf(each) === stemOf(from));
    const isWhole = module !== undefined || name === '*' || name === 'default';
    const names = isWhole ? (code.match(new RegExp(`(?<=\\b${escapePattern(local)}\\.)\\w+`, 'g')) ?? []) : [name];
    return file ? names.map((each) => ({ name: each, file })) : [];
  });
}

function codeOf(cases: TestText[]): string {
  return cases.flatMap(({ setup, statements }) => [...setup, ...statements]).join('\n');
}

/** Designs list methods without their class, and write a constructor as a call of it. */
export async function adoptOwner(step: Step, steps: Step[], { order, bench, locator, cases }: Planning): Promise<void> {
  const source = await bench.open(step.file);
  if (step.kind !== 'function' || step.owner || !source) return;
  // Once a class is written, it is found under the name of its constructor.
  const declared = findDeclaration(source, step);
  if (declared && declared.kind !== 'type') return;
  const classes = [
    ...topLevel(source).filter((each) => each.kind === 'type' && each.form === 'class'),
    ...steps.filter((each) => each.file === step.file && !each.owner && each.kind !== 'constant'),
    ...locator.imported.filter(({ file }) => file === step.file).map(({ local }) => ({ name: local })),
  ]
    .map(({ name }) => name)
    .filter((name) => /^[A-Z].*[a-z]/.test(name));
  const code = codeOf(cases);
  const { constructorName, needsOwner } = source.dialect;
  const word = escapePattern(step.name);
  const isInstantiated = source.language.id === 'python' || new RegExp(`\\bnew ${word}\\b`).test(code);
  if (constructorName && classes.includes(step.name) && isInstantiated) {
    Object.assign(step, { owner: step.name, name: constructorName, isConstructor: true });
    return;
  }
  if (declared) return;
  const modules = new Set(locator.imported.map(({ local }) => local));
  const receivers = [...code.matchAll(new RegExp(`(\\w*)\\)?\\.${word}\\b`, 'g'))].map(
    ([, receiver]) => receiver ?? '',
  );
  const claim = step.claim && 'source' in step.claim ? step.claim : undefined;
  const above = order.design.text.split('\n').slice(0, step.line).join('\n');
  const isMethod =
    step.isConstructor ||
    /\(\s*self\b/.test(claim?.source ?? '') ||
    (receivers.length > 0
      ? !modules.has(step.name) && receivers.some((each) => !modules.has(each))
      : !cases.some(({ names }) => names.has(step.name)) && /\bmethods?\b|메[서소]드/i.test(above.slice(-800)));
  const named = wordsIn(above).findLast((each) => classes.includes(each));
  step.owner = (isMethod ? (named ?? classes[0]) : undefined) ?? (needsOwner ? posix.parse(step.file).name : undefined);
  step.title = qualifiedName(step);
}

/** A new class whose design shows only methods needs somewhere to keep its state. */
export async function impliedConstructors(steps: Step[], { bench, cases }: Planning): Promise<Step[]> {
  const implied = new Map<string, Step>();
  for (const { kind, owner, file, line } of steps) {
    const source = await bench.open(file);
    const name = source?.dialect.constructorName;
    if (kind !== 'function' || !owner || !name || implied.has(owner)) continue;
    const declared = findDeclaration(source, { kind: 'type', name: owner });
    const own = steps.filter((each) => each.owner === owner || each.name === owner);
    const claims = own.flatMap(({ claim }) => (claim && 'declaration' in claim ? claim.declaration : []));
    const hasState = claims.some(
      (each) =>
        (each.kind === 'field' && each.value) ||
        (each.kind === 'type' && (each.form !== 'class' || each.bases.length > 0 || each.annotations)) ||
        each.kind === 'constant',
    );
    const made = codeOf(cases).match(new RegExp(`\\b${escapePattern(owner)}(?:<.*>)?(?:\\(\\)?|\\.new\\b)`, 'g'));
    const isMade = cases.length === 0 || made !== null;
    const takesNothing = made?.every((call) => call.endsWith('()'));
    const step: Step = { kind, name, owner, file, line, title: `${owner}.${name}`, isConstructor: true, takesNothing };
    // In a later attempt it is there, and may be why a test fails.
    const isWanted = declared ? bench.earlierWork(step) : !hasState && isMade;
    if (isWanted && !own.some((each) => each.isConstructor)) implied.set(owner, step);
  }
  return [...implied.values()];
}
