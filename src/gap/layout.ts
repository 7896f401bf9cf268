import { folderOf, type ProjectFiles } from '../code/graph/files.ts';
import { languageOf } from '../code/languages/index.ts';
import { once } from '../code/syntax/collections.ts';
import { baseName, endsWithPath, tailsOf } from '../design/paths.ts';
import { isForeignPath, isTestPath } from '../project/file-roles.ts';
import { groupBy } from '../system/groups.ts';

const MIGRATION_NUMBER = /^(?:V\d+_|TIMESTAMP_|[VYMDHSXN\d_]{3,}_|[xn\d]{3,}_)_*(?=\w+\.(?:sql|rb|php|py|[jt]s)$)/;
const FOLDER_STAMP = /^(?:\d{8,}|\[\w+\]|[YMDHSXx]{4,})_/;
/** By family, the file that stands for its folder in an import. */
const FOLDER_MODULES: Record<string, string> = { javascript: 'index', python: '__init__', rust: 'mod' };
/** Any two packages may share a manifest and an entry point. */
const MIN_UNDER_NAME = 4;

/** Finds the files that a design means. It seldom spells a path from the project's root. */
export class Layout {
  readonly #files: ProjectFiles;
  readonly #byName: Map<string, string[]>;
  readonly #folderTails = once(() => new Set([...new Set(this.#files.tree.paths.map(folderOf))].flatMap(tailsOf)));

  constructor(files: ProjectFiles) {
    this.#files = files;
    this.#byName = groupBy(files.tree.paths, (path) => nameKey(baseName(path)));
  }

  /** The package that a design's path lies in, if the path is spelt from the root. */
  packageClaimed(claimed: string): string | undefined {
    const isRooted = claimed.includes('/') && this.#files.hasFolder(claimed.split('/', 1)[0] ?? '');
    return isRooted ? this.#files.packageOf(claimed) : undefined;
  }

  /** The folder above a design's paths that is only the project's name: it does not exist, and most of them do without it. */
  projectNameIn(claimed: readonly string[]): string | undefined {
    const unrooted = claimed.filter((path) => path.includes('/') && this.packageClaimed(path) === undefined);
    for (const [folder, paths] of groupBy(unrooted, (path) => path.slice(0, path.indexOf('/')))) {
      const found = paths.filter((path) => this.namesakes(path).includes(path.slice(folder.length + 1)));
      if (found.length >= MIN_UNDER_NAME && 2 * found.length > paths.length) return folder;
    }
    return undefined;
  }

  hasFolderEnding(tail: string): boolean {
    return this.#folderTails().has(tail);
  }

  /** The files in the folder of a design's path, if there is such a folder as spelt. */
  neighbours(claimed: string): string[] {
    return this.#files.in(folderOf(claimed));
  }

  /** The project's own files of the same name, in any folder. */
  namesakes(claimed: string): string[] {
    const all = this.#byName.get(nameKey(baseName(claimed))) ?? [];
    return all.filter(
      (path) => path === claimed || (!isForeignPath(path) && (!isTestPath(path) || isTestPath(claimed))),
    );
  }

  /** The files whose paths are the design's path, or end with it. */
  locate(claimed: string): string[] {
    const key = pathKey(claimed);
    const [module, ...rest] = key.split('/');
    const matchers: ((path: string) => boolean)[] = [
      (path) => path.normalize() === claimed,
      (path) => endsWithPath(path.normalize(), claimed),
      (path) => endsWithPath(pathKey(path), key),
      (path) => rest.length > 0 && endsWithPath(pathKey(path), [module, 'src', ...rest].join('/')),
      // `billing/model/Invoice.kt`, for `billing/src/main/kotlin/com/shop/model/Invoice.kt`.
      (path) => rest.length > 1 && path.startsWith(`${module}/src/`) && endsWithPath(pathKey(path), rest.join('/')),
    ];
    const namesakes = this.namesakes(claimed);
    return namesakes.filter(matchers.find((matches) => namesakes.some(matches)) ?? (() => false));
  }

  /**
   * For a path that `locate` does not find: the module built as a folder, the file without the project's name before
   * it, or the file moved within its package.
   */
  locateMoved(claimed: string): string[] {
    const otherForm = otherModuleForm(claimed);
    const asOtherForm = otherForm ? this.locate(otherForm) : [];
    if (asOtherForm.length > 0) return asOtherForm;
    const namesakes = this.namesakes(claimed);
    const home = this.packageClaimed(claimed);
    const isUnderRootName = (path: string) =>
      pathKey(claimed).endsWith(`/${pathKey(path)}`) && (path.includes('/') || claimed.split('/').length === 2);
    if (home === undefined && namesakes.some(isUnderRootName)) return namesakes.filter(isUnderRootName);
    const nearby = namesakes.filter((path) => home === undefined || this.#files.packageOf(path) === home);
    return nearby.length === 1 && isDistinctive(claimed) ? nearby : [];
  }
}

/** The other path that imports of a module lead to: `Card/index.tsx` for `Card.tsx`, and the reverse. */
function otherModuleForm(path: string): string | undefined {
  const [, stem, extension = ''] = /^(.+)(\.\w+)$/.exec(path) ?? [];
  const marker = FOLDER_MODULES[languageOf(path)?.family ?? ''];
  if (!stem || !marker || stem === marker) return undefined;
  return stem.endsWith(`/${marker}`) ? folderOf(stem) + extension : `${stem}/${marker}${extension}`;
}

/** `invoice-totals.ts` and `InvoiceLine` mean one thing wherever they lie. `index.ts` and `Props` do not. */
export function isDistinctive(name: string): boolean {
  const stem = baseName(name).replace(/\.\w+$/, '');
  return /[a-z\d][A-Z]|[A-Z]{3}[a-z]{2}|[a-z][-_.][a-z]/.test(stem) && !/^(?:\+|not-found|__)/.test(stem);
}

/** A file is the same whatever number its migration got, and whether or not it came to hold JSX, and a tool's settings in any dialect. */
function nameKey(name: string): string {
  const plain = name
    .normalize()
    .replace(MIGRATION_NUMBER, '')
    .replace(/(?<=\.config)\.[cm]?[jt]s$/, '.js');
  return plain.endsWith('sx') ? plain.slice(0, -1) : plain.endsWith('.yml') ? `${plain.slice(0, -2)}aml` : plain;
}

/** Route groups, the names of route parameters and the dates of migrations are no part of what a path means. */
function pathKey(path: string): string {
  const folders = folderOf(path).normalize().split('/');
  const telling = folders.filter((folder) => folder && !/^\(.*\)$/.test(folder));
  return [
    ...telling.map((folder) => folder.replace(/^\[.*\]$/, '[]').replace(FOLDER_STAMP, '')),
    nameKey(baseName(path)),
  ].join('/');
}
