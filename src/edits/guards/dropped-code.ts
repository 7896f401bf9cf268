import { posix } from 'node:path';
import { type Declaration, type Facts, qualifiedName } from '../../code/facts.ts';
import { languageOf } from '../../code/languages/index.ts';
import { parseSource } from '../../code/parse.ts';
import { splitBlocks } from '../../code/syntax/blocks.ts';
import { groupBy } from '../../system/groups.ts';
import { listed } from '../../system/words.ts';
import { type Drop, wholeWord } from './commission.ts';
import type { Fault, Rewrite } from './rewrite.ts';
import { type Token, tokensOf } from './tokens.ts';

const ATTRIBUTE = /^(?:self\.|this\.|@)/;
/** The share of a deleted file's lines that another must have gained, for that to be a move. */
const MOVED_SHARE = 0.5;

interface Compared {
  path: string;
  before: string;
  after: string;
  old?: Facts;
  next?: Facts;
}

/** The declarations, exports and files that these edits lose, and that none of them gains. */
export async function droppedCode(rewrites: readonly Rewrite[], mayDrop: (drop: Drop) => boolean): Promise<Fault[]> {
  const files: Compared[] = [];
  for (const { path, before = '', after = '' } of rewrites) {
    files.push({ path, before, after, old: await parseSource(path, before), next: await parseSource(path, after) });
  }
  const gained = groupBy(files.flatMap(gainedDeclarations), qualifiedName);
  return files.flatMap((file): Fault[] => {
    const { path } = file;
    const offered = namesOf(declaredIn(file.old).filter(({ exported }) => exported));
    const hasMoved = (name: string) => gained.get(name)?.some(({ exported }) => exported || !offered.has(name));
    const isExcused = (name: string) => hasMoved(name) || mayDrop({ path, name });
    if (isEmptied(file) && !file.old?.declarations.length) {
      const isLost = !isExcused(path) && !files.some((other) => hasTakenOver(other, file));
      return isLost ? [{ path, reason: 'nothing asks for its removal' }] : [];
    }
    const lost = droppedNames(file).filter((name) => !isExcused(name));
    const dropped = lost.filter((name) => !gained.has(name));
    const unoffered = [...lostExports(file), ...unlistedNames(file), ...lost.filter((name) => gained.has(name))];
    const hidden = [...new Set(unoffered)].filter((name) => !mayDrop({ path, name }));
    const fault = (what: string, names: string[]) =>
      names.length > 0
        ? [{ path, reason: `${what} ${listed(names)}, which the design does not remove`, detail: names.join() }]
        : [];
    return [...fault('it drops', dropped), ...fault('it no longer exports', hidden)];
  });
}

const isEmptied = ({ before, after }: Compared) => before.trim() !== '' && after.trim() === '';
const declaredIn = (facts: Facts | undefined) => facts?.declarations.filter(({ local }) => !local) ?? [];
const namesOf = (declarations: Declaration[]) => new Set(declarations.map(qualifiedName));

function gainedDeclarations({ old, next }: Compared): Declaration[] {
  const known = namesOf(declaredIn(old));
  return declaredIn(next).filter((each) => !known.has(qualifiedName(each)));
}

function hasTakenOver({ before, after }: Compared, emptied: Compared): boolean {
  const [had, has] = [new Set(before.split('\n')), new Set(after.split('\n'))];
  const lines = emptied.before.split('\n').filter((line) => line.trim());
  return lines.filter((line) => has.has(line) && !had.has(line)).length >= lines.length * MOVED_SHARE;
}

function droppedNames(file: Compared): string[] {
  const { old, next } = file;
  if (!old || !next || next.isAbandoned) return [];
  const kept = new Set([...namesOf(next.declarations), ...importedNames(next)]);
  const types = namesOf(old.declarations.filter((each) => !each.owner));
  const present = namesOf(next.declarations);
  // A member whose type is gone too is judged with that type.
  const standsAlone = ({ owner }: Declaration) => !owner || present.has(owner) || !types.has(owner);
  const gone = declaredIn(old).filter((each) => standsAlone(each) && !kept.has(qualifiedName(each)));
  return [...namesOf(gone.filter((each) => !wentWithItsUsers(each, file)))];
}

/** A private helper, or an attribute that code only assigns, goes with the code that used it. */
function wentWithItsUsers({ name, exported, span }: Declaration, { before, after }: Compared): boolean {
  if (exported && !ATTRIBUTE.test(before.slice(span.start, span.end))) return false;
  const mention = wholeWord(name);
  return mention.test(before.slice(0, span.start) + before.slice(span.end)) && !mention.test(after);
}

function importedNames({ imports }: Facts, { reexported = false } = {}): string[] {
  return imports.flatMap(({ names, reexport }) => (reexport || !reexported ? names.map(({ local }) => local) : []));
}

function exportsOf(facts: Facts): Set<string> {
  const own = declaredIn(facts).filter(({ exported, owner }) => exported && !owner);
  return new Set([...namesOf(own), ...importedNames(facts, { reexported: true })]);
}

/** What is still declared and has become private, and what the file no longer passes on from another. */
function lostExports({ old, next }: Compared): string[] {
  if (!old || !next || next.isAbandoned) return [];
  const now = exportsOf(next);
  const [wasDeclared, isDeclared] = [namesOf(declaredIn(old)), namesOf(declaredIn(next))];
  const mayPassOn = passedOnWhole(next).some((from) => !passedOnWhole(old).includes(from));
  const isLost = (name: string) => isDeclared.has(name) || (!wasDeclared.has(name) && !mayPassOn);
  const isStillNamed = (from: string) => next.imports.some((each) => each.from === from && each.reexport);
  const modules = passedOnWhole(old).filter((from) => !mayPassOn && !isStillNamed(from));
  const isPassedOn = (name: string) =>
    old.imports.some(
      ({ from, names }) => passedOnWhole(next).includes(from) && names.some(({ local }) => local === name),
    );
  const names = [...exportsOf(old)].filter((name) => name !== '*' && !now.has(name) && isLost(name));
  return [...names.filter((name) => !isPassedOn(name)), ...modules.map((from) => posix.basename(from))];
}

/** The modules of `export * from`. */
function passedOnWhole({ imports }: Facts): string[] {
  return imports.flatMap(({ from, reexport, names }) =>
    reexport && names.every(({ local }) => local === '*') ? from : [],
  );
}

/** What `__all__` no longer lists. A declaration that has left the file is judged as that. */
function unlistedNames({ path, before, after, old, next }: Compared): string[] {
  const now = exportList(path, after);
  const [wasDeclared, isDeclared] = [namesOf(declaredIn(old)), namesOf(declaredIn(next))];
  const hasLeft = (name: string) => wasDeclared.has(name) && !isDeclared.has(name);
  if (now.length === 0 || now.some(({ kind }) => kind === 'word')) return [];
  const isListed = (name: string) => now.some(({ text }) => text === name);
  return exportList(path, before).flatMap(({ kind, text }) =>
    kind === 'text' && !isListed(text) && !hasLeft(text) ? text : [],
  );
}

/** What Python's `__all__` is set to, or given besides. A word among it stands for names that are not known. */
function exportList(path: string, text: string): Token[] {
  const lexicon = languageOf(path)?.lexicon;
  if (!lexicon || !text.includes('__all__')) return [];
  return splitBlocks(text).flatMap((block) => {
    const value = /^__all__\b[^=(]*[=(](.*)/ms.exec(block)?.[1];
    return value ? tokensOf(value, lexicon) : [];
  });
}
