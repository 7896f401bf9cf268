// Tests often take a feature's code from a file that only gathers others, such as `index.js` or `__init__.py`.

import { familyOfFile } from '../../code/graph/fact.ts';
import { wordsIn } from '../../code/syntax/words.ts';
import { findPaths } from '../../design/paths.ts';
import { BARREL, namesTest } from '../../project/file-roles.ts';
import { withImports } from './imports.ts';
import type { Planning } from './planning.ts';
import { findDeclaration, topLevel, withText } from './source.ts';
import type { Step } from './step.ts';
import type { Workbench } from './workbench.ts';

/** Code that would go into a barrel goes into the new file beside it that the design names, if there is one. */
export async function placeBehindBarrel(step: Step, { order, bench, locator }: Planning): Promise<void> {
  const barrel = locator.importedFile(step.owner ?? step.name);
  const source = barrel && BARREL.test(barrel) ? await bench.open(barrel) : undefined;
  if (!source || wordsIn(source.text).includes(step.owner ?? step.name)) return;
  const hasOwnCode = topLevel(source).some(({ kind }) => kind !== 'constant');
  if (step.file === barrel && !step.claim?.file && !hasOwnCode) {
    const folder = barrel.replace(/[^/]*$/, '');
    const isNew = (path: string) =>
      path.startsWith(folder) &&
      familyOfFile(path) === familyOfFile(barrel) &&
      !namesTest(path) &&
      !bench.habits.paths.includes(path);
    const named = findPaths(order.design.text).map(({ path }) => locator.realPath(path));
    step.file = named.find(isNew) ?? barrel;
  }
  if (step.file !== barrel) step.barrel = barrel;
}

/** Has a step's barrel offer it, and gives the way back. */
export async function reexport(step: Step, bench: Workbench): Promise<(() => void) | undefined> {
  const [home, barrel] = [await bench.open(step.file), step.barrel ? await bench.open(step.barrel) : undefined];
  const declaration = home && findDeclaration(home, step.owner ? { kind: 'type', name: step.owner } : step);
  if (!barrel || !declaration || wordsIn(barrel.text).includes(declaration.name)) return undefined;
  const offersAll = barrel.facts.imports.some(({ from, names }) => {
    const target = names.every(({ local }) => local === '*') && bench.habits.resolveImport(from, barrel.path);
    return target && target.kind === 'files' && target.files.includes(step.file);
  });
  if (offersAll) return undefined;
  const { dialect } = barrel;
  const line = dialect.projectImport?.(declaration, step.file, barrel, bench.habits) ?? '';
  const imported = await withText(barrel, withImports(barrel, [line]));
  const text = dialect.offer?.(declaration.name, line, imported) ?? imported.text;
  return (await bench.write(barrel.path, `${text.trimEnd()}\n`)).undo;
}
