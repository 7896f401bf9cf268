import { type Declaration, qualifiedName } from '../../code/facts.ts';
import { namesTest } from '../../project/file-roles.ts';
import type { Finding } from '../agent.ts';
import { placeBehindBarrel } from './barrels.ts';
import { classesOf, impliedConstructors, impliedSubclasses } from './classes.ts';
import { accessOf, adoptOwner } from './methods.ts';
import type { Planning } from './planning.ts';
import { findRouteFile } from './routes.ts';
import type { Step } from './step.ts';
import { unclaimedSteps } from './unclaimed.ts';

/** A step for each claim that is code, met or not, and for what the design and the tests imply. */
export async function planSteps(planning: Planning): Promise<Step[]> {
  const steps: Step[] = [];
  for (const finding of planning.order.findings) {
    const { claim, item } = finding;
    const step = claim.removed || !['met', 'gap'].includes(item.status) ? undefined : await stepFor(finding, planning);
    if (step) steps.push(step);
  }
  for (const finding of planning.order.findings) {
    const step = await changedFunction(finding, planning);
    const isSame = (each: Step) => each.file === step?.file && qualifiedName(each) === qualifiedName(step);
    if (step && !steps.some(isSame)) steps.push(step);
  }
  steps.push(...(await unclaimedSteps(steps, planning)));
  steps.sort((a, b) => a.line - b.line);
  const classes = await classesOf(steps, planning);
  for (const step of steps) await adoptOwner(step, classes, planning);
  for (const step of steps) await placeBehindBarrel(step, planning);
  for (const step of steps) if (step.kind === 'function') step.access = accessOf(step, planning);
  steps.push(...(await impliedSubclasses(steps, classes, planning)));
  return [...(await impliedConstructors(steps, planning)), ...steps];
}

/** Each step after those that it needs, and otherwise in the design's order. */
export function inDependencyOrder(steps: Step[], needs: (step: Step) => Step[]): Step[] {
  const [entered, ordered] = [new Set<Step>(), new Set<Step>()];
  const visit = (step: Step) => {
    if (entered.has(step)) return;
    entered.add(step);
    const constructors = steps.filter((each) => each.isConstructor && each.owner === step.owner);
    for (const needed of [...constructors, ...needs(step)]) visit(needed);
    ordered.add(step);
  };
  for (const kind of ['constant', 'type', 'field', 'function', 'route', 'file']) {
    for (const step of steps) if (step.kind === kind) visit(step);
  }
  return [...ordered];
}

/** "Change `total(items)`" claims no function, and still names one that a failing test may lead to. */
async function changedFunction({ claim, item }: Finding, { bench }: Planning): Promise<Step | undefined> {
  const [place] = item.evidence;
  if (claim.kind !== 'change' || !claim.subject || !place || item.status === 'waived') return undefined;
  const { name } = claim.subject.declaration;
  const declarations = (await bench.open(place.file))?.facts.declarations;
  const found = declarations?.find(
    (each) => each.kind === 'function' && each.name === name && each.line === place.line,
  );
  const title = found && qualifiedName(found);
  return title
    ? { kind: 'function', name, owner: found.owner, file: place.file, claim, title, line: claim.line }
    : undefined;
}

async function stepFor(finding: Finding, planning: Planning): Promise<Step | undefined> {
  const { claim, item } = finding;
  const { bench, locator } = planning;
  const common = { claim, title: claim.name, name: claim.name, line: claim.line };
  if (claim.kind === 'file') {
    const file = item.evidence[0]?.file ?? locator.realPath(claim.name);
    return item.status === 'gap' && !namesTest(file) ? { ...common, kind: 'file', file } : undefined;
  }
  if (claim.kind === 'endpoint') {
    const file = findRouteFile(finding, bench.habits, locator);
    if (!file) return undefined;
    // Where a file's path is its route, the handler is a function named for the method.
    const handler = /(?:^|\/)(?:route|\+server)\.\w+$/.test(file) && claim.name.split(' ')[0];
    return handler ? { ...common, file, kind: 'function', name: handler } : { ...common, file, kind: 'route' };
  }
  const target = 'declaration' in claim && (await targetOf(finding, claim.declaration, planning));
  if (!target) return undefined;
  // A method that the design gives without its class keeps its title once it is written, so that it is known again.
  const isAdopted = target.owner !== undefined && !claim.declaration.owner;
  return {
    ...common,
    ...target,
    title: isAdopted ? qualifiedName({ owner: target.owner, name: claim.name }) : claim.name,
  };
}

async function targetOf(finding: Finding, declaration: Declaration, { bench, locator }: Planning) {
  const { item } = finding;
  const file = locator.fileOf(finding, declaration.owner);
  const source = file && (await bench.open(file));
  if (!source) return undefined;
  // The code may spell it a little differently, or hold it in a type that the design leaves out.
  const isSame = (name: string) => name.replace(/^[_#]+/, '') === declaration.name.replace(/^[_#]+/, '');
  const found = source.facts.declarations.find((each) => each.line === item.evidence[0]?.line && isSame(each.name));
  const { name, owner } = (item.status === 'met' || item.declared) && found ? found : declaration;
  const isConstructor =
    declaration.kind === 'function' && (declaration.isConstructor || name === source.dialect.constructorName);
  return { kind: declaration.kind, name, owner, file, isConstructor };
}
