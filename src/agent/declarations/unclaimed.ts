// What the tests use and the design names, though not in a form that makes a claim.

import { posix } from 'node:path';
import { qualifiedName } from '../../code/facts.ts';
import { factsOf } from '../../code/graph/meaning.ts';
import { escapePattern } from '../../system/patterns.ts';
import { classAbove, classesOf, codeOf, type Planning } from './implied.ts';
import { stemOf } from './locate.ts';
import { topLevel } from './source.ts';
import type { Step } from './step.ts';

const MEMBER = /(?<=[\w)\]]\.)[a-z]\w*/g;
const SPEAKS_OF_GETTERS = /\b(?:getters?|propert(?:y|ies))\b/i;

export async function unclaimedSteps(claimed: Step[], planning: Planning): Promise<Step[]> {
  const { order, locator } = planning;
  const taken = new Set([...order.findings.map(({ claim }) => claim.name), ...claimed.map(({ name }) => name)]);
  const own = new Set([...locator.claimedFiles(), ...claimed.map(({ file }) => file)]);
  const isNamed = (file: string) => order.design.text.includes(posix.basename(file));
  const files = [...new Set([...own, ...locator.imported.map(({ file }) => file).filter(isNamed)])];
  const imported = await importedSteps(files, own, taken, planning);
  return [...imported, ...(await memberSteps(files, [...claimed, ...imported], taken, planning))];
}

/** Outside the feature's own files, only what is missing. */
async function importedSteps(
  files: string[],
  own: Set<string>,
  taken: Set<string>,
  planning: Planning,
): Promise<Step[]> {
  const { order, bench, graph } = planning;
  const steps: Step[] = [];
  for (const { name, file } of takenByTests(files, planning)) {
    const source = await bench.open(file);
    const line = lineOf(new RegExp(`\\b${escapePattern(name)}\\b`), order.design.text);
    if (!source || taken.has(name) || !line) continue;
    const declared = topLevel(source).find((each) => each.name === name);
    if (declared && !own.has(file) && !bench.earlierWork({ title: name, file })) continue;
    // A barrel offers what other files declare.
    const offered = await graph.resolveExport(`./${posix.basename(file)}`, name, file);
    const isImported = source.facts.imports.some(({ names }) => names.some(({ local }) => local === name));
    if (!declared && (isImported || factsOf(offered).length > 0)) continue;
    taken.add(name);
    const guess = /^[A-Z][A-Z\d_]+$/.test(name) ? 'constant' : /^[A-Z]/.test(name) ? 'type' : 'function';
    steps.push({ kind: declared?.kind ?? guess, name, title: name, file, line });
  }
  return steps;
}

/** The names that the tests import from these files, or reach through a whole module. */
function takenByTests(files: string[], { locator, cases }: Planning): { name: string; file: string }[] {
  const code = codeOf(cases);
  return locator.imported.flatMap(({ name, local, file: from }) => {
    const module = files.find((each) => stemOf(each) === `${stemOf(from)}/${name}`);
    const file = module ?? files.find((each) => stemOf(each) === stemOf(from));
    const isWhole = module !== undefined || name === '*' || name === 'default';
    const members = code.match(new RegExp(`(?<=\\b${escapePattern(local)}\\.)\\w+`, 'g')) ?? [];
    const names = !isWhole ? [name] : /^[A-Z]/.test(local) ? [] : members;
    return file ? names.map((each) => ({ name: each, file })) : [];
  });
}

/** The methods and getters that the tests use, and that the feature's classes lack. */
async function memberSteps(files: string[], known: Step[], taken: Set<string>, planning: Planning): Promise<Step[]> {
  const { order, bench, cases } = planning;
  const [code, { text }] = [codeOf(cases), order.design];
  const classes = (await classesOf(known, planning)).filter(({ file }) => files.includes(file));
  const holders = classes.map(({ name }) => escapePattern(name)).join('|');
  const steps: Step[] = [];
  for (const name of new Set(code.match(MEMBER))) {
    const line = lineOf(new RegExp(`\`(?:static |get )?(?:(?:${holders})[.#])?${name}[(\`]`, 'i'), text);
    if (!line || taken.has(name)) continue;
    const upToIt = text.split('\n').slice(0, line).join('\n');
    const owner = classAbove(line, classes, text);
    const source = owner && (await bench.open(owner.file));
    if (!owner || !source) continue;
    const step: Step = { kind: 'function', name, owner: owner.name, file: owner.file, line, title: '' };
    step.title = qualifiedName(step);
    const isCalled = code.includes(`.${name}(`);
    // A field is its constructor's to assign, and a new class has many.
    const isNew = !topLevel(source).some((each) => each.name === owner.name);
    const isGetter = !isCalled && SPEAKS_OF_GETTERS.test(isNew ? (upToIt.split('\n').at(-1) ?? '') : upToIt);
    const isMissing = !(await bench.declaresMember(name)) || bench.earlierWork(step);
    if (isMissing && (isCalled || isGetter)) steps.push(step);
  }
  return steps;
}

function lineOf(pattern: RegExp, text: string): number | undefined {
  const at = text.search(pattern);
  return at < 0 ? undefined : text.slice(0, at).split('\n').length;
}
