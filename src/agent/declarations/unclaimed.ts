// What the tests use and the design names, though not in a form that makes a claim.

import { posix } from 'node:path';
import { type Declaration, qualifiedName } from '../../code/facts.ts';
import { factsOf } from '../../code/graph/meaning.ts';
import { wordsIn } from '../../code/syntax/words.ts';
import { endsWithPath, findPaths } from '../../design/paths.ts';
import { BARREL } from '../../project/file-roles.ts';
import { escapePattern } from '../../system/patterns.ts';
import { classesOf, ownerNamedFor } from './classes.ts';
import { stemOf } from './locate.ts';
import { codeOfTests, lineOf, type Planning } from './planning.ts';
import { topLevel } from './source.ts';
import type { Step } from './step.ts';

const MEMBER = /(?<=[\w)\]]\.)[a-z]\w*/g;
const SPEAKS_OF_GETTERS = /\b(?:getters?|propert(?:y|ies))\b/i;
const SETS_PROPERTY = /\b(?:keeps?|sets?|stores?|saves?|starts?|assigns?|initiali[sz]es?)\b[^.]*\bpropert/i;

export async function unclaimedSteps(claimed: Step[], planning: Planning): Promise<Step[]> {
  const { order } = planning;
  const settled = order.findings.filter(({ claim, item }) => claim.removed || !['met', 'gap'].includes(item.status));
  const taken = new Set([...settled.map(({ claim }) => claim.name), ...claimed.map(({ name }) => name)]);
  const imported = await importedSteps(claimed, taken, planning);
  return [...imported, ...(await memberSteps([...claimed, ...imported], taken, planning))];
}

/** What exists is a step too where the design is about its file, as a failing test may lead to it. */
async function importedSteps(claimed: Step[], taken: Set<string>, planning: Planning): Promise<Step[]> {
  const { order, bench, locator } = planning;
  const own = [...locator.claimedFiles(), ...claimed.map(({ file }) => file)];
  const steps: Step[] = [];
  for (const { name: used, local, file: from } of takenByTests(planning)) {
    const { file, declared } = await homeOf(used, own.find((each) => stemOf(each) === stemOf(from)) ?? from, planning);
    const name = declared?.name ?? (used === 'default' ? local : used);
    const line = lineOf(new RegExp(`\\b${escapePattern(name)}\\b`), order.design.text);
    const isOurs = own.includes(file) || bench.earlierWork({ title: name, file });
    if (!line || taken.has(name) || !(isOurs || isWanting(name, file, declared, planning))) continue;
    taken.add(name);
    const guess = /^[A-Z][A-Z\d_]+$/.test(name) ? 'constant' : /^[A-Z]/.test(name) ? 'type' : 'function';
    const alias = local === name ? undefined : local;
    steps.push({ kind: declared?.kind ?? guess, name, title: name, file, line, alias });
  }
  return steps;
}

/** A barrel offers what other files declare. */
async function homeOf(name: string, file: string, { bench, graph }: Planning) {
  const source = await bench.open(file);
  const isMeant = (each: Declaration) => (name === 'default' ? each.isDefault : each.name === name);
  const declared = source && topLevel(source).find(isMeant);
  const module = file.endsWith('.py') ? '.' : `./${posix.basename(file)}`;
  const [offered] = declared ? [] : factsOf(await graph.resolveExport(module, name, file));
  return offered ? { file: offered.file, declared: offered.declaration } : { file, declared };
}

/** Outside the feature's own files: a stub, or what a barrel or a file that the design names does not have at all. */
function isWanting(name: string, file: string, declared: Declaration | undefined, { order, bench }: Planning): boolean {
  if (declared) return declared.kind === 'function' && declared.stub !== undefined;
  if (wordsIn(bench.habits.read(file) ?? '').includes(name)) return false;
  return BARREL.test(file) || findPaths(order.design.text, true).some(({ path }) => endsWithPath(file, path));
}

/** The names that the tests import from the project, or reach through a whole module. */
function takenByTests({ locator, cases }: Planning): { name: string; local: string; file: string }[] {
  const code = codeOfTests(cases);
  return locator.imported.flatMap((each) => {
    if (each.name !== '*' && each.name !== 'default') return each;
    const word = escapePattern(each.local);
    if (new RegExp(`(?<![\\w.])${word}\\(`).test(code)) return { ...each, name: 'default' };
    const members = code.match(new RegExp(`(?<=\\b${word}\\.)\\w+`, 'g')) ?? [];
    return members.map((name) => ({ name, local: name, file: each.file }));
  });
}

/** The methods and getters that the tests use, and that the feature's classes lack. */
async function memberSteps(known: Step[], taken: Set<string>, planning: Planning): Promise<Step[]> {
  const { order, bench, locator, cases } = planning;
  const [code, { text }] = [codeOfTests(cases), order.design];
  const classes = await classesOf(known, planning);
  const holders = [...classes.map(({ name }) => escapePattern(name)), '[a-z]\\w*'].join('|');
  const steps: Step[] = [];
  for (const name of new Set(code.match(MEMBER))) {
    const line = lineOf(new RegExp(`\`(?:static |get )?(?:(?:${holders})[.#])?${name}[(\`]`), text);
    if (!line || taken.has(name) || locator.importedFile(name)) continue;
    const owner = ownerNamedFor({ name, line }, classes, text);
    const source = owner && (await bench.open(owner.file));
    if (!owner || !source) continue;
    const step: Step = { kind: 'function', name, owner: owner.name, file: owner.file, line, title: '' };
    step.title = qualifiedName(step);
    const isCalled = code.includes(`.${name}(`);
    // A field is its constructor's to assign, and a new class has many.
    const isNew = !topLevel(source).some((each) => each.name === owner.name);
    const isGetter =
      !isCalled &&
      text
        .split('\n')
        .slice(isNew ? line - 1 : 0, line)
        .some((each) => SPEAKS_OF_GETTERS.test(each) && !SETS_PROPERTY.test(each));
    const overrides = isNew && text.includes(`${name}(`);
    const isMissing = overrides || !(await bench.declaresMember(name)) || bench.earlierWork(step);
    if (isMissing && (isCalled || isGetter)) steps.push(step);
  }
  return steps;
}
