// Code in a reply may be a whole file, some of its declarations, or only a quote of them.

import { type Declaration, qualifiedName } from '../code/facts.ts';
import { leadStart } from '../code/syntax/blocks.ts';
import { commentsIn, namesIn } from '../code/syntax/words.ts';
import { wholeWord } from '../edits/guards/commission.ts';
import { isTestPath } from '../project/file-roles.ts';
import { place } from './declarations/placement.ts';
import { codeAt, type EditedFile, findDeclaration, readSource, topLevel, withText } from './declarations/source.ts';

/** The file with the code's declarations in it. Undefined when the code is no part of it, as an example of use is not. */
export async function merged(
  path: string,
  before: string,
  code: string,
  claimed: string[],
  design: string,
): Promise<string | undefined> {
  const [file, reply] = [await readSource(path, before), await readSource(path, code)];
  if (!file || !reply) return undefined;
  const quotes = reply.facts.declarations.filter(
    (each) => isAbridged(each, reply, file) && !wholeWord(each.name).test(design),
  );
  const declared = reply.facts.declarations.filter(
    (each) => !each.local && (each.kind !== 'function' || each.body) && !quotes.includes(each),
  );
  const asked = declared.filter((each) => claimed.includes(qualifiedName(each)) || findDeclaration(file, each));
  if (asked.length === 0 || isTestPath(path)) return undefined;
  // Whole, so that the guards say what is wrong with it.
  if (!before.trim() || reply.facts.syntaxErrors > 0) return `${before}${before && '\n'}${code}`;

  if (quotes.length === 0 && isWhole(reply, file)) return code;

  let source = file;
  const pieces = piecesOf(reply, file, withWhatTheyUse(asked, declared, reply));
  // A constant or a type is placed above its users, so those come first.
  for (const piece of pieces.toSorted((a, b) => Number(b.kind === 'function') - Number(a.kind === 'function'))) {
    source = await place(source, piece, codeAt(code, piece.span));
  }
  return (await withImportsOf(reply, source)).text;
}

/** Whether it is one of the file's functions with lines left out, and none added. */
function isAbridged(declaration: Declaration, reply: EditedFile, file: EditedFile): boolean {
  const original = declaration.kind === 'function' && findDeclaration(file, declaration);
  if (!original) return false;
  const linesOf = ({ text }: EditedFile, { span }: Declaration): string[] => codeAt(text, span).match(/\S.*/g) ?? [];
  const [all, kept] = [linesOf(file, original), linesOf(reply, declaration)];
  return kept.length < all.length && kept.every((line) => all.includes(line));
}

/** Whether the reply has all that the file declares and says besides. It may lose a comment only for what merging would lose. */
function isWhole(reply: EditedFile, file: EditedFile): boolean {
  // A file's only declaration is as likely to come by itself.
  if (topLevel(file).length < 2 && topLevel(reply).length < 2) return false;
  const { lexicon } = file.language;
  const [rest, written] = [namesIn(besideDeclarations(file), lexicon), namesIn(reply.text, lexicon)];
  const imported = new Set(reply.facts.imports.flatMap(({ span }) => [...namesIn(codeAt(reply.text, span), lexicon)]));
  const saysMore = [...namesIn(besideDeclarations(reply), lexicon)].some(
    (name) => !rest.has(name) && !imported.has(name),
  );
  const comments = commentsIn(reply.text, lexicon);
  const isKept = (each: Declaration) => each.local || findDeclaration(reply, each);
  return (
    file.facts.declarations.every(isKept) &&
    [...rest].every((name) => written.has(name)) &&
    (saysMore || commentsIn(besideDeclarations(file), lexicon).every((words) => comments.includes(words)))
  );
}

function besideDeclarations(file: EditedFile): string {
  return topLevel(file).reduceRight((text, { span }) => text.slice(0, span.start) + text.slice(span.end), file.text);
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
  const hasMethods = ({ name }: Declaration) =>
    reply.facts.declarations.some(({ owner, kind }) => owner === name && kind === 'function');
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
