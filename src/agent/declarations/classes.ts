// A feature's classes, and what a new one needs that its design leaves unsaid.

import { wordsIn } from '../../code/syntax/words.ts';
import { escapePattern } from '../../system/patterns.ts';
import { codeOfTests, type Planning, upTo } from './planning.ts';
import { findDeclaration, topLevel } from './source.ts';
import type { Step } from './step.ts';

/** "It extends the `Cart` checkout" names no base. */
const INHERITS =
  /\b(?:inherits from|derives from|extends|subclass(?:es| of)) (?:[\w'’]+ ){0,2}`([A-Z]\w*)`(?! (?!(?:class|and|from|in|so|to|with)\b)[a-z])/g;
const OWN_CONSTRUCTOR = /\b(?:constructor|__init__)`? (?:takes|sets|stores|keeps|accepts)\b/;

export interface Class {
  name: string;
  file: string;
}

/** The classes that the steps' files and those that the tests import have, or are to have. */
export async function classesOf(steps: Step[], { bench, locator }: Planning): Promise<Class[]> {
  const found: Class[] = [];
  const own = new Set(steps.map(({ file }) => file));
  for (const file of new Set([...own, ...locator.imported.map(({ file }) => file)])) {
    const source = await bench.open(file);
    const declared = (source ? topLevel(source) : []).filter((each) => each.kind === 'type' && each.form === 'class');
    found.push(...declared.map(({ name }) => ({ name, file })));
  }
  const all = [
    ...found,
    ...steps.filter(({ owner, kind }) => !owner && kind !== 'constant'),
    // Python cannot tell a module that is still to be written from a library.
    ...locator.imported.filter(({ file }) => own.has(file)).map(({ local, file }) => ({ name: local, file })),
  ];
  return all.filter(({ name }) => /^[A-Z].*[a-z]/.test(name)).map(({ name, file }) => ({ name, file }));
}

/** The class that the design names last before a member, or else on its line, or else the only one. */
export function ownerNamedFor(member: { name: string; line: number }, classes: Class[], design: string) {
  const near = [upTo(member, design), design.split('\n')[member.line - 1] ?? ''];
  const named = classes.filter((each) => classAbove(design, [each]));
  const isAlone = named.every(({ name }) => name === named[0]?.name);
  return near.map((text) => classAbove(text, classes)).find(Boolean) ?? (isAlone ? named[0] : undefined);
}

/** The one that a text names last, other than as a base or an error. */
function classAbove(text: string, classes: Class[]): Class | undefined {
  const name = wordsIn(text.replace(INHERITS, ''))
    .filter((word) => !/(?:Error|Exception)$/.test(word))
    .findLast((word) => classes.some((each) => each.name === word));
  return classes.find((each) => each.name === name);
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
    const made = codeOfTests(cases).match(new RegExp(`\\b${escapePattern(owner)}(?:<.*>)?(?:\\(\\)?|\\.new\\b)`, 'g'));
    const isMade = cases.length === 0 || made !== null;
    const takesNothing = made?.every((call) => call.endsWith('()'));
    const step: Step = { kind, name, owner, file, line, title: `${owner}.${name}`, isConstructor: true, takesNothing };
    // In a later attempt it is there, and may be why a test fails.
    const isWanted = declared ? bench.earlierWork(step) : !hasState && isMade;
    if (isWanted && !own.some((each) => each.isConstructor)) implied.set(owner, step);
  }
  return [...implied.values()];
}
