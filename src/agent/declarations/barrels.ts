// Tests often take a feature's code from a file that only gathers others, such as `index.js` or `__init__.py`.

import { familyOfFile } from '../../code/graph/fact.ts';
import { wordsIn } from '../../code/syntax/words.ts';
import { findPaths } from '../../design/paths.ts';
import { namesTest } from '../../project/file-roles.ts';
import type { Planning } from './implied.ts';
import { withImports } from './imports.ts';
import { findDeclaration, withText } from './source.ts';
import type { Step } from './step.ts';
import type { Workbench } from './workbench.ts';

const BARREL = /(?:^|\/)(?:index\.[cm]?[jt]s|__init__\.py)$/;

/** Code that would go into a barrel goes into the new file that the design names, if there is one. */
export async function placeBehindBarrel(step: Step, { order, bench, locator }: Planning): Promise<void> {
  const barrel = locator.importedFile(step.owner ?? step.name);
  const source = barrel && BARREL.test(barrel) ? await bench.open(barrel) : undefined;
  if (!source || wordsIn(source.text).includes(step.owner ?? step.name)) return;
  if (step.file === barrel && !step.claim?.file) {
    const isNew = (path: string) =>
      familyOfFile(path) === familyOfFile(barrel) && !namesTest(path) && !bench.habits.paths.includes(path);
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
  const { dialect } = barrel;
  const line = dialect.projectImport?.(declaration, step.file, barrel, bench.habits) ?? '';
  const imported = await withText(barrel, withImports(barrel, [line]));
  const text = dialect.offer?.(declaration.name, line, imported) ?? imported.text;
  return (await bench.write(barrel.path, `${text.trimEnd()}\n`)).undo;
}
