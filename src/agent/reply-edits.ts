// Models often answer with code, or with a diff, where they should call a tool. That is an edit all the same.

import { type Declaration, qualifiedName } from '../code/facts.ts';
import { languageOf } from '../code/languages/index.ts';
import { leadStart } from '../code/syntax/blocks.ts';
import { namesIn } from '../code/syntax/words.ts';
import { isSameFile } from '../edits/guards/commission.ts';
import type { Workspace } from '../edits/workspace.ts';
import { isTestPath } from '../project/file-roles.ts';
import { applyHunks } from '../tools/edit-formats/apply.ts';
import { withoutLineNumbers } from '../tools/edit-formats/line-numbers.ts';
import { type ReplyPart, replyParts, unfencedParts } from '../tools/edit-formats/reply-parts.ts';
import type { Editor } from '../tools/editing.ts';
import { failureOf } from '../tools/tool.ts';
import type { ToolLoop } from '../tools/tool-loop.ts';
import type { WorkOrder } from './agent.ts';
import { place } from './declarations/placement.ts';
import { isLooping } from './declarations/reply.ts';
import { codeAt, type EditedFile, findDeclaration, readSource, topLevel, withText } from './declarations/source.ts';
import type { Workbench } from './declarations/workbench.ts';
import type { SecondTries } from './second-tries.ts';

interface Surroundings {
  order: WorkOrder;
  workspace: Workspace;
  editor: Editor;
  bench: Workbench;
}

/** Makes the edits in a reply's text, and says for each what came of it. */
export async function applyReply(reply: string, surroundings: Surroundings): Promise<string[]> {
  const results: string[] = [];
  const parts = replyParts(reply);
  for (const part of parts.length > 0 ? parts : unfencedParts(reply)) {
    try {
      const result = await applyPart(part, surroundings);
      if (result) results.push(result);
    } catch (error) {
      results.push(failureOf(error));
    }
  }
  return results;
}

/** The project paths of the files that the design wants built or changed. */
export function filesToChange({ inScope }: WorkOrder, existing: readonly string[]): string[] {
  const named = inScope.flatMap(({ claim, item }) => {
    if (claim.kind === 'file') return claim.name;
    return 'declaration' in claim ? (claim.file ?? item.evidence[0]?.file ?? []) : [];
  });
  return [...new Set(named.map((end) => existing.find((path) => path === end) ?? onlyOne(existing, end) ?? end))];
}

/** Ends a reply once it has code for each of the files, or the function of a second try. A small model would go on to explain it, for minutes. */
export function untilCodeFor(files: readonly string[], secondTries: SecondTries): Pick<ToolLoop, 'onText' | 'onReply'> {
  let streamed = '';
  return {
    onText(piece) {
      streamed += piece;
      if (secondTries.haveBegun) return secondTries.isComplete(streamed) ? 'stop' : undefined;
      // A path may come in a fence of its own.
      const filled = replyParts(streamed).filter((part) => 'hunks' in part || /\S\s+\S/.test(part.code));
      const named = filled.flatMap(({ paths }) => paths.slice(0, 1));
      const hasAll = files.length > 0 && files.every((file) => named.some((path) => isSameFile(file, path)));
      return hasAll || isLooping(streamed) ? 'stop' : undefined;
    },
    onReply() {
      streamed = '';
    },
  };
}

function onlyOne(paths: readonly string[], end: string): string | undefined {
  const matching = paths.filter((path) => isSameFile(path, end));
  return matching.length === 1 ? matching[0] : undefined;
}

async function applyPart(part: ReplyPart, surroundings: Surroundings): Promise<string | undefined> {
  const { order, workspace, editor, bench } = surroundings;
  const existing = workspace.list();
  const wanted = filesToChange(order, existing);
  const resolve = (path: string) =>
    onlyOne(wanted, path) ?? onlyOne(existing, path) ?? (path.includes('/') ? path : []);
  const named = part.paths.flatMap(resolve);
  if ('hunks' in part) {
    const path = named[0] ?? part.hunks[0]?.path ?? (wanted.length === 1 ? wanted[0] : undefined);
    if (!path) return 'Error: That edit names no file. Put its path on the line above.';
    return editor.change(path, (before) => applyHunks(path, before ?? '', part.hunks) || undefined);
  }
  const code = withoutLineNumbers(part.code, { isCode: true });
  const claimed = (path: string) =>
    order.inScope.flatMap(({ claim }) =>
      'declaration' in claim && (!claim.file || isSameFile(path, claim.file)) ? qualifiedName(claim.declaration) : [],
    );
  for (const path of new Set([...named, ...wanted])) {
    const language = languageOf(path);
    if (!language || (part.tag && !language.tags.includes(part.tag) && path !== named[0])) continue;
    const before = workspace.read(path);
    const isNewTest = before === undefined && path === named[0] && isTestPath(path);
    const text = isNewTest ? code : await merged(path, before ?? '', code, claimed(path));
    if (text === undefined) continue;
    const after = isNewTest ? text : await bench.wired(path, text, claimed(path));
    return editor.change(path, () => after);
  }
  return undefined;
}

/** The file with the code's declarations in it. Undefined when the code is no part of it, as an example of use is not. */
async function merged(path: string, before: string, code: string, claimed: string[]): Promise<string | undefined> {
  const [file, reply] = [await readSource(path, before), await readSource(path, code)];
  if (!file || !reply) return undefined;
  const declared = reply.facts.declarations.filter((each) => !each.local && (each.kind !== 'function' || each.body));
  const asked = declared.filter((each) => claimed.includes(qualifiedName(each)) || findDeclaration(file, each));
  if (asked.length === 0 || isTestPath(path)) return undefined;
  // Whole, so that the guards say what is wrong with it.
  if (!before.trim() || reply.facts.syntaxErrors > 0) return `${before}${before && '\n'}${code}`;

  if (isWhole(reply, file)) return code;

  let source = file;
  const pieces = piecesOf(reply, file, withWhatTheyUse(asked, declared, reply));
  // A constant or a type is placed above its users, so those come first.
  for (const piece of pieces.toSorted((a, b) => Number(b.kind === 'function') - Number(a.kind === 'function'))) {
    source = await place(source, piece, codeAt(code, piece.span));
  }
  return (await withImportsOf(reply, source)).text;
}

/** Whether the reply has all that the file declares, and all that it names besides, as in imports and exports. */
function isWhole(reply: EditedFile, file: EditedFile): boolean {
  // A file's only declaration is as likely to come by itself.
  if (topLevel(file).length < 2 && topLevel(reply).length < 2) return false;
  const rest = topLevel(file).reduceRight(
    (text, { span }) => text.slice(0, span.start) + text.slice(span.end),
    file.text,
  );
  const written = namesIn(reply.text, reply.language.lexicon);
  const isKept = (each: Declaration) => each.local || findDeclaration(reply, each);
  return (
    file.facts.declarations.every(isKept) &&
    [...namesIn(rest, file.language.lexicon)].every((name) => written.has(name))
  );
}

function withWhatTheyUse(asked: Declaration[], declared: Declaration[], { text, language }: EditedFile): Declaration[] {
  const needed = new Set(asked);
  for (const { span } of needed) {
    const names = namesIn(text.slice(span.start, span.end), language.lexicon);
    for (const each of declared) if (names.has(each.name)) needed.add(each);
  }
  return declared.filter((each) => needed.has(each));
}

/** A type that the file has takes the reply's methods one by one, and keeps those that the reply leaves out. */
function piecesOf(reply: EditedFile, file: EditedFile, needed: Declaration[]): Declaration[] {
  const hasMethods = ({ name }: Declaration) => needed.some(({ owner, kind }) => owner === name && kind === 'function');
  const whole = topLevel(reply).filter((each) => !(findDeclaration(file, each) && hasMethods(each)));
  const isInside = ({ span }: Declaration, other: Declaration) =>
    other.span.start <= span.start && span.end <= other.span.end;
  const outer = [...whole, ...needed.filter(({ kind }) => kind === 'function')];
  return needed.filter((each) =>
    each.owner ? !outer.some((other) => other !== each && isInside(each, other)) : whole.includes(each),
  );
}

/** An import of a module that the file already has takes the place of the old one if it names all that did. */
async function withImportsOf(reply: EditedFile, file: EditedFile): Promise<EditedFile> {
  let source = file;
  for (const { from, names, span } of reply.facts.imports) {
    const { imports } = source.facts;
    const bound = new Set(imports.flatMap((each) => each.names.map(({ local }) => local)));
    const isOwn = names.some((name) => topLevel(source).some((each) => each.name === name.local));
    if (isOwn || names.every(({ local }) => bound.has(local))) continue;
    const isNamed = ({ local }: { local: string }) => names.some((name) => name.local === local);
    const old = imports.find((each) => each.from === from && each.names.every(isNamed));
    const first = imports[0]?.span.start ?? leadStart(source.text, topLevel(source)[0]?.span.start ?? 0);
    const { start, end } = old?.span ?? { start: first, end: first };
    const line = codeAt(reply.text, span) + (old ? '' : '\n');
    source = await withText(source, source.text.slice(0, start) + line + source.text.slice(end));
  }
  return source;
}
