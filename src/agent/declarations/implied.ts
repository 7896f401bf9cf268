// What a free-form design leaves unsaid, and its tests show.

import { posix } from 'node:path';
import { qualifiedName } from '../../code/facts.ts';
import type { CodeGraph } from '../../code/graph/graph.ts';
import { wordsIn } from '../../code/syntax/words.ts';
import { escapePattern } from '../../system/patterns.ts';
import type { WorkOrder } from '../agent.ts';
import type { TestText } from '../test-text.ts';
import type { Locator } from './locate.ts';
import { findDeclaration, topLevel } from './source.ts';
import type { Step } from './step.ts';
import type { Workbench } from './workbench.ts';

const INHERITS = /\b(?:inherits from|derives from|extends|subclass(?:es| of)) (?:[\w'’]+ ){0,2}`([A-Z]\w*)`/g;

const OWN_CONSTRUCTOR = /\b(?:constructor|__init__)`? (?:takes|sets|stores|keeps|accepts)\b/;

export interface Planning {
  order: WorkOrder;
  graph: CodeGraph;
  bench: Workbench;
  locator: Locator;
  cases: TestText[];
}

export interface Class {
  name: string;
  file: string;
}

export function codeOf(cases: TestText[]): string {
  return cases.flatMap(({ setup, statements }) => [...setup, ...statements]).join('\n');
}

/** The classes that the steps' files and those that the tests import have, or are to have. */
export async function classesOf(steps: Step[], { bench, locator }: Planning): Promise<Class[]> {
  const found: Class[] = [];
  for (const file of new Set([...steps, ...locator.imported].map(({ file }) => file))) {
    const source = await bench.open(file);
    const declared = (source ? topLevel(source) : []).filter((each) => each.kind === 'type' && each.form === 'class');
    found.push(...declared.map(({ name }) => ({ name, file })));
  }
  const all = [
    ...found,
    ...steps.filter(({ owner, kind }) => !owner && kind !== 'constant'),
    ...locator.imported.map(({ local, file }) => ({ name: local, file })),
  ];
  return all.filter(({ name }) => /^[A-Z].*[a-z]/.test(name)).map(({ name, file }) => ({ name, file }));
}

export function upTo(line: number, text: string): string {
  return text.split('\n').slice(0, line).join('\n');
}

/** The one that a text names last, other than as a base or an error. */
export function classAbove(text: string, classes: Class[]): Class | undefined {
  const name = wordsIn(text.replace(INHERITS, ''))
    .filter((word) => !/(?:Error|Exception)$/.test(word))
    .findLast((word) => classes.some((each) => each.name === word));
  return classes.find((each) => each.name === name);
}

/** Designs list methods without their class, and write a constructor as a call of it. */
export async function adoptOwner(step: Step, all: Class[], planning: Planning): Promise<void> {
  const { order, bench, cases } = planning;
  const source = await bench.open(step.file);
  if (step.kind !== 'function' || step.owner || !source) return;
  // Once a class is written, it is found under the name of its constructor.
  const declared = findDeclaration(source, step);
  if (declared && declared.kind !== 'type') return;
  const beside = all.filter(({ file }) => file === step.file);
  const code = codeOf(cases);
  const { constructorName, needsOwner } = source.dialect;
  const word = escapePattern(step.name);
  const isInstantiated = source.language.id === 'python' || new RegExp(`\\bnew ${word}\\b`).test(code);
  if (constructorName && beside.some(({ name }) => name === step.name) && isInstantiated) {
    Object.assign(step, { owner: step.name, name: constructorName, isConstructor: true });
    return;
  }
  if (declared) return;
  // Its file is only a guess unless the design gives one.
  const classes = beside.length > 0 || step.claim?.file ? beside : all;
  const owner = isMethod(step, all, planning)
    ? (classAbove(upTo(step.line, order.design.text), classes) ?? beside[0])
    : undefined;
  step.owner = owner?.name ?? (needsOwner ? posix.parse(step.file).name : undefined);
  step.file = owner?.file ?? step.file;
  step.title = qualifiedName(step);
}

function isMethod(step: Step, classes: Class[], { order, locator, cases }: Planning): boolean {
  const source = step.claim && 'source' in step.claim ? step.claim.source : '';
  if (step.isConstructor || /\(\s*self\b/.test(source)) return true;
  const isModule = (word: string) =>
    locator.imported.some(
      ({ local, name }) => local === word && (name === '*' || !classes.some((each) => each.name === word)),
    );
  const uses = [...codeOf(cases).matchAll(new RegExp(`(\\w*)\\)?\\.${escapePattern(step.name)}\\b`, 'g'))];
  if (uses.length > 0) return !isModule(step.name) && uses.some(([, receiver = '']) => !isModule(receiver));
  const above = upTo(step.line, order.design.text);
  return !cases.some(({ names }) => names.has(step.name)) && /\bmethods?\b|메[서소]드/i.test(above.slice(-800));
}

/** A design may say only in words that a method is a getter or belongs to its class. The tests show it. */
export function accessOf({ name, owner, line }: Step, { order, cases }: Planning): Step['access'] {
  const uses = [...codeOf(cases).matchAll(new RegExp(`([\\w)\\]]+)\\.${escapePattern(name)}\\b(\\()?`, 'g'))];
  if (!owner || uses.length === 0) return undefined;
  if (uses.every(([, receiver]) => receiver === owner))
    return /\bstatic/i.test(order.design.text.split('\n')[line - 1] ?? '') ? 'static' : 'class';
  // A method with parameters may be handed to a test's helper without being called.
  const hasParameters = new RegExp(`\\b${escapePattern(name)}\\((?!self\\)|\\))`).test(order.design.text);
  return !hasParameters && uses.every(([, , call]) => !call) ? 'getter' : undefined;
}

/** A new class whose base the design gives only in words. */
export async function impliedSubclasses(steps: Step[], classes: Class[], { order, bench }: Planning): Promise<Step[]> {
  const { text } = order.design;
  const implied: Step[] = [];
  for (const { kind, name: own, owner, file, line } of steps) {
    const name = owner ?? (kind === 'type' ? own : '');
    const source = await bench.open(file);
    if (!name || !source || findDeclaration(source, { kind: 'type', name })) continue;
    const owns = ({ index }: RegExpExecArray) => classAbove(text.slice(0, index), classes)?.name === name;
    const [, base] = [...text.matchAll(INHERITS)].find(owns) ?? [];
    const known = [...steps, ...implied].find((each) => each.kind === 'type' && each.name === name);
    if (base && known) known.base = base;
    else if (base) implied.push({ kind: 'type', name, title: name, file, line, base });
  }
  return implied;
}

/** A new class whose design shows only methods needs somewhere to keep its state. */
export async function impliedConstructors(steps: Step[], { order, bench, cases }: Planning): Promise<Step[]> {
  const implied = new Map<string, Step>();
  for (const { kind, owner, file, line } of steps) {
    const source = await bench.open(file);
    const name = source?.dialect.constructorName;
    if (kind !== 'function' || !owner || !name || implied.has(owner)) continue;
    const declared = findDeclaration(source, { kind: 'type', name: owner });
    const own = steps.filter((each) => each.owner === owner || each.name === owner);
    const claims = own.flatMap(({ claim }) => (claim && 'declaration' in claim ? claim.declaration : []));
    const speaksOfConstructor = OWN_CONSTRUCTOR.test(order.design.text);
    const hasState =
      (own.some(({ base }) => base) && !speaksOfConstructor) ||
      claims.some(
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
