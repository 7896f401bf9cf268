import { posix } from 'node:path';
import { languageOf, languageOfTag } from '../../code/languages/index.ts';
import { wordsIn } from '../../code/syntax/words.ts';
import type { Claim } from '../../design/claim.ts';
import { isTestPath, namesTest } from '../../project/file-roles.ts';
import type { Finding, WorkOrder } from '../agent.ts';
import type { Habits } from './dialects/dialect.ts';
import { dialectOf } from './dialects/index.ts';

/** A path as an import would give it. */
export function stemOf(path: string): string {
  return path.replace(/(?:\/__init__)?\.\w+$/, '');
}

/** What a test imports from the project, with the file that it is or would be in. */
interface Imported {
  name: string;
  local: string;
  file: string;
  test: string;
}

/** The file that a test's import names, whether or not it exists yet. Elsewhere an import names a whole package. */
function moduleFile(from: string, test: string, habits: Habits): string | undefined {
  const language = languageOf(test);
  if (language?.family !== 'javascript' && language?.family !== 'python') return undefined;
  const target = habits.resolveImport(from, test);
  if (target.kind === 'files') return target.files[0];
  return target.kind === 'missing' ? target.expected : dialectOf(language)?.newModule?.(from, habits);
}

/** Python's `from shop import cart` may name a module, even one that is still to be written. */
function submodule(from: string, name: string, { file, test }: Pick<Imported, 'file' | 'test'>, habits: Habits) {
  const path = `${stemOf(file)}/${name}.py`;
  const isPackage = file.endsWith('__init__.py') || habits.resolveImport(from, test).kind === 'unknown';
  return habits.paths.includes(path) || (isPackage && !wordsIn(habits.read(file) ?? '').includes(name))
    ? path
    : undefined;
}

/** Finds the file for a claim, from the design, the code and the imports of the tests. */
export class Locator {
  readonly #order: WorkOrder;
  readonly #habits: Habits;
  readonly imported: Imported[];

  constructor(order: WorkOrder, habits: Habits) {
    this.#order = order;
    this.#habits = habits;
    this.imported = habits.testImports.flatMap(({ from, names, file: test }) => {
      const file = moduleFile(from, test, habits);
      if (!file || namesTest(file)) return [];
      return names.map(({ imported: name, local }) => {
        const isUsedWhole = file.endsWith('.py') && /^[a-z]/.test(name) && habits.read(test)?.includes(`${local}.`);
        const module = isUsedWhole && submodule(from, name, { file, test }, habits);
        return module ? { name: '*', local, file: module, test } : { name, local, file, test };
      });
    });
  }

  /** The source files that the design names, in its order. */
  claimedFiles(): string[] {
    const named = this.#order.findings.flatMap(({ claim }) => (claim.file && !claim.removed ? claim.file : []));
    return [...new Set(named.map((path) => this.realPath(path)))].filter(
      (path) => languageOf(path) && !namesTest(path),
    );
  }

  /** A design often gives only the end of a path, and a test's import leaves its extension open. */
  realPath(spelt: string): string {
    const tail = `/${spelt.replace(/^(?:\.|@|~)?\//, '')}`;
    const existing = this.#habits.paths.filter((path) => `/${path}`.endsWith(tail));
    const imported = this.imported.find(({ file }) => stemOf(`/${file}`).endsWith(stemOf(tail)))?.file;
    if (existing.includes(tail.slice(1))) return tail.slice(1);
    if (imported) return imported.replace(/\.\w+$/, posix.extname(tail));
    if (existing.length === 1 && existing[0]) return existing[0];
    // A new file in a folder that exists deeper in the project.
    const folder = `${posix.dirname(tail)}/`;
    const sibling = folder === '//' ? undefined : this.#habits.paths.filter((path) => `/${path}`.includes(folder));
    const prefixes = new Set(
      sibling?.filter((path) => !isTestPath(path)).map((path) => path.slice(0, `/${path}`.indexOf(folder))),
    );
    return (prefixes.size === 1 ? [...prefixes][0] : '') + tail.slice(1);
  }

  fileOf({ claim, item }: Finding, owner?: string): string | undefined {
    const found = item.status === 'met' || item.declared ? item.evidence[0]?.file : undefined;
    if (found) return found;
    if (claim.file) return this.realPath(claim.file);
    const ownerFinding = owner && this.#order.findings.find((each) => each.claim.name === owner);
    if (ownerFinding) return this.fileOf(ownerFinding);
    const name = owner ?? claim.name;
    const imported = this.importedFile(name);
    if (imported) return this.claimedFiles().find((path) => stemOf(path) === stemOf(imported)) ?? imported;
    return this.#nearestFile(claim) ?? this.#newFile(claim);
  }

  /** The file from which the tests take a name, by itself or through the whole module. */
  importedFile(name: string): string | undefined {
    const isReached = ({ name: imported, local, test }: Imported) =>
      imported === '*' && this.#habits.read(test)?.includes(`${local}.${name}(`);
    return this.imported.find((each) => each.name === name || each.local === name || isReached(each))?.file;
  }

  /** The last file of its language that the design names above it, or else the first. */
  #nearestFile(claim: Claim): string | undefined {
    const family = 'language' in claim && claim.language ? languageOfTag(claim.language)?.family : undefined;
    const fits = (path: string) =>
      languageOf(path) && !namesTest(path) && (!family || languageOf(path)?.family === family);
    const files = this.#order.findings
      .map((each) => each.claim)
      .filter((each) => each.kind === 'file' && !each.removed && fits(each.name) && !each.name.endsWith('__init__.py'));
    const nearest = files.findLast(({ line }) => line <= claim.line) ?? files[0];
    if (nearest) return this.realPath(nearest.name);
    const whole = this.imported.find((each) => each.name === '*' && fits(each.file) && this.#isProjects(each));
    // Prose may say where the code goes without claiming the file.
    const mentioned = this.#order.design.text.match(/(?<=`)[\w./-]+\.\w+(?=`)/g)?.find(fits);
    return whole?.file ?? (mentioned && this.realPath(mentioned));
  }

  /** Python's `import pytest` and `import cart` look alike. */
  #isProjects({ file }: Imported): boolean {
    const isFeature = this.#order.feature.replaceAll('-', '_') === posix.parse(file).name;
    return !file.endsWith('.py') || this.#habits.paths.includes(file) || isFeature;
  }

  #newFile(claim: Claim): string | undefined {
    const { paths } = this.#habits;
    const named = 'language' in claim && claim.language ? languageOfTag(claim.language) : undefined;
    const language = named ?? [...this.#order.testFiles, ...paths].map(languageOf).find(Boolean);
    if (!language) return undefined;
    const isScript = language.family === 'javascript';
    const folder = isScript || paths.some((path) => path.startsWith('src/')) ? 'src/' : '';
    return `${folder}${this.#order.feature.replace(/[-. ]/g, isScript ? '-' : '_')}${language.extensions[0]}`;
  }
}
