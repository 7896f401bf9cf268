// Whose method a function is and how it is reached, where only the tests show it.

import { posix } from 'node:path';
import { qualifiedName } from '../../code/facts.ts';
import { escapePattern } from '../../system/patterns.ts';
import { type Class, ownerNamedFor } from './classes.ts';
import { codeOfTests, type Planning, upTo } from './planning.ts';
import { findDeclaration } from './source.ts';
import type { Step } from './step.ts';

/** Designs list methods without their class, and write a constructor as a call of it. */
export async function adoptOwner(step: Step, all: Class[], planning: Planning): Promise<void> {
  const { order, bench, cases } = planning;
  const source = await bench.open(step.file);
  if (step.kind !== 'function' || step.owner || !source) return;
  // Once a class is written, it is found under the name of its constructor.
  const declared = findDeclaration(source, step);
  if (declared && declared.kind !== 'type') return;
  const beside = all.filter(({ file }) => file === step.file);
  const code = codeOfTests(cases);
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
    ? (ownerNamedFor(step, classes, order.design.text) ?? beside[0])
    : undefined;
  step.owner = owner?.name ?? (needsOwner ? posix.parse(step.file).name : undefined);
  step.file = owner?.file ?? step.file;
  step.title = qualifiedName(step);
}

function isMethod(step: Step, classes: Class[], { order, locator, cases }: Planning): boolean {
  const source = step.claim && 'source' in step.claim ? step.claim.source : '';
  if (step.isConstructor || /\(\s*self\b/.test(source)) return true;
  if (/^(?:export )?(?:async )?function /.test(source)) return false;
  const isModule = (word: string) =>
    locator.imported.some(
      ({ local, name }) => local === word && (name === '*' || !classes.some((each) => each.name === word)),
    );
  const uses = usesOf(step, cases);
  if (uses.length > 0) return !isModule(step.name) && uses.some(({ receiver }) => !isModule(receiver));
  const above = upTo(step, order.design.text);
  return !cases.some(({ names }) => names.has(step.name)) && /\bmethods?\b|메[서소]드/i.test(above.slice(-800));
}

/** A design may say only in words that a method is a getter or belongs to its class. The tests show it. */
export function accessOf(step: Step, { order: { design }, cases }: Planning): Step['access'] {
  const uses = step.owner ? usesOf(step, cases) : [];
  if (uses.length === 0) return undefined;
  if (uses.every(({ receiver }) => receiver === step.owner))
    return /\bstatic/i.test(design.text.split('\n')[step.line - 1] ?? '') ? 'static' : 'class';
  // A method may be handed to a test's helper without being called.
  const isMethod = new RegExp(`(?<!get |property\\s+def )\\b${escapePattern(step.name)}\\(`).test(design.text);
  return isMethod || uses.some(({ isCall }) => isCall) ? undefined : 'getter';
}

/** Where the tests have it after a dot. What a call gives is a receiver without a name. */
function usesOf({ name }: Step, cases: Planning['cases']) {
  const uses = codeOfTests(cases).matchAll(new RegExp(`(?<!\\w)(\\w*)\\.${escapePattern(name)}\\b(\\()?`, 'g'));
  return [...uses].map(([, receiver = '', call]) => ({ receiver, isCall: call !== undefined }));
}
