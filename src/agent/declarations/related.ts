// The files whose declarations the agent's code may use.

import { factsNamed, filesThatMayDeclare } from '../../code/graph/declarations.ts';
import { familyOfFile } from '../../code/graph/fact.ts';
import type { SourceIndex } from '../../code/source-index.ts';
import { quotedIn } from '../../code/syntax/words.ts';
import { findPaths } from '../../design/paths.ts';
import { asideOf } from '../../project/file-roles.ts';
import type { Locator } from './locate.ts';

const NEIGHBOURS = 20;
/** A word that more files hold is too common to name one declaration. */
const MOST_FILES_READ = 30;
const CODE_BLOCK = /^```[\s\S]*?^```/gm;

interface RelatedFiles {
  /** Nothing but their place speaks for them. */
  neighbours: string[];
  /** The design or the tests point to them. The feature's own come last. */
  meant: string[];
}

export async function relatedFiles(design: string, locator: Locator, index: SourceIndex): Promise<RelatedFiles> {
  const named = findPaths(design).map(({ path }) => locator.realPath(path));
  const spokenOf = [...named, ...locator.imported.map(({ file }) => file)];
  const own = locator.claimedFiles();
  const sources = new Set(index.paths.filter((path) => familyOfFile(path) && !asideOf(path)));
  const exporting = await filesExporting([...new Set(quotedIn(design.replace(CODE_BLOCK, '')))], index);
  const others = [...exporting, ...spokenOf].filter((path) => sources.has(path) && !own.includes(path));
  const meant = [...others, ...own];
  return { neighbours: nearest([...sources], own[0] ?? spokenOf[0]).filter((path) => !meant.includes(path)), meant };
}

/** Those of its language that share the most folders with a file, the nearest last. */
function nearest(sources: string[], file: string | undefined): string[] {
  if (!file) return [];
  const folders = file.split('/').slice(0, -1);
  const distance = (path: string) => {
    const parts = path.split('/');
    const shared = folders.findIndex((folder, at) => folder !== parts[at]);
    return folders.length + parts.length - 2 * (shared < 0 ? folders.length : shared);
  };
  return sources
    .filter((path) => familyOfFile(path) === familyOfFile(file))
    .map((path) => ({ path, distance: distance(path) }))
    .sort((a, b) => b.distance - a.distance)
    .slice(-NEIGHBOURS)
    .map(({ path }) => path);
}

/** For each name that only one file exports, that file. */
async function filesExporting(names: string[], index: SourceIndex): Promise<string[]> {
  index.willSeek(names);
  const found: string[] = [];
  for (const name of names) {
    const files = filesThatMayDeclare(index, name, undefined).filter((file) => !asideOf(file));
    const facts = await factsNamed(index, files.length <= MOST_FILES_READ ? files : [], name);
    const [only, other] = facts.filter(({ declaration: each }) => each.name === name && each.exported && !each.owner);
    if (only && !other) found.push(only.file);
  }
  return found;
}
