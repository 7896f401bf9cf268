import type { Declaration } from '../../code/facts.ts';
import { describeStub } from '../../code/stub.ts';
import { blockEnd, dedent } from '../../code/syntax/blocks.ts';
import { freeNamesIn, namesIn } from '../../code/syntax/words.ts';
import { isRambling } from '../../model/rambling.ts';
import { either, escapePattern } from '../../system/patterns.ts';
import { applyHunks } from '../../tools/edit-formats/apply.ts';
import { isEdit } from '../../tools/edit-formats/hunks.ts';
import { startsNumbered, withoutLineNumbers } from '../../tools/edit-formats/line-numbers.ts';
import { replyParts } from '../../tools/edit-formats/reply-parts.ts';
import { unlessRefused } from '../../tools/open-files.ts';
import type { Habits } from './dialects/dialect.ts';
import { takeRoute } from './routes.ts';
import { codeAt, type EditedFile, enclose, readSource, topLevel, withText } from './source.ts';
import type { Piece, Step } from './step.ts';

/** Calls that need no helper. A name that is missing here only makes the reply run on to its fence. */
const BUILT_IN = either([
  /^(?:if|elif|for|while|switch|catch|return|and|or|not|in|function|async|await|super)$/,
  /^(?:require|parse\w+|is\w+|(?:de|en)code\w+|make|append)$/,
  /^(?:len|range|str|int|float|bool|list|dict|set|tuple|sum|min|max|abs|round|sorted|reversed)$/,
  /^(?:enumerate|zip|map|filter|any|all|next|iter|divmod|ord|chr|type|format|print)$/,
]);
const MAX_REPEATS = 6;
const MANIFEST = /(?:^|\/)(?:package\.json|pyproject\.toml|requirements[\w-]*\.txt|Cargo\.toml)$/;

/** The code in a reply: its first fenced block that holds this word. Some models leave the fences out. */
function fencedCode(reply: string, word: string): { code: string; isClosed: boolean } {
  const parts = reply.split(/^[ \t]*```.*(?:\n|$)/m);
  const index = parts.findIndex((part, at) => at % 2 === 1 && part.includes(word));
  return index < 0
    ? { code: parts.length > 1 ? '' : reply, isClosed: false }
    : { code: parts[index] ?? '', isClosed: index < parts.length - 1 };
}

/** A whole file out of a reply. Markdown has fences of its own, so it runs to the last one. */
export function fencedFile(reply: string, path: string): string | undefined {
  if (!isMarkdown(path)) {
    const { code, isClosed } = fencedCode(reply, '');
    return isClosed ? withoutLineNumbers(code).trim() : undefined;
  }
  const fences = reply.match(/^[ \t]*```/gm)?.length ?? 0;
  return fences % 2 === 0 ? /^[ \t]*```.*\n([\s\S]*)^[ \t]*```/m.exec(reply)?.[1]?.trim() : undefined;
}

function isMarkdown(path: string): boolean {
  return /\.mdx?$/i.test(path);
}

/** Whether the rest of a streaming reply would be wasted: usage, tests and prose follow the declaration. */
export function isComplete(reply: string, step: Step, source: EditedFile | undefined): boolean {
  const { code, isClosed } = fencedCode(reply, keyWordOf(step));
  const tag = /```(\w*)/.exec(reply)?.[1];
  if (!source) return isClosed && !isMarkdown(step.file);
  // A diff or numbered lines do not show where a declaration ends.
  const isPlain = reply.includes('```') && !isEdit(code, tag) && !startsNumbered(code);
  return isClosed || isLooping(code) || (isPlain && declarationEnd(code, step, source) !== undefined);
}

/** The step's declaration out of a reply, with the helpers and imports that it needs. A string says what is wrong. */
export async function takePiece(
  reply: string,
  step: Step,
  source: EditedFile,
  habits: Habits,
): Promise<Piece | string> {
  const whole = await codeIn(reply, step, source);
  if (isLooping(whole)) return 'it repeats itself';
  const { code, imports } = await hoistImports(whole.slice(0, declarationEnd(whole, step, source)), source, habits);
  const route = step.kind === 'route' && takeRoute(code, step.name);
  if (route) return { code: route, imports };

  const readings = await Promise.all(readingsOf(code, step, source).map((text) => readSource(source.path, text)));
  const found = readings
    .flatMap((reading) => {
      const declaration = reading && pick(reading.facts.declarations, step);
      return reading && declaration ? { reading, declaration } : [];
    })
    .sort((a, b) => a.reading.facts.syntaxErrors - b.reading.facts.syntaxErrors)[0];
  if (!found) return `it does not declare ${step.name}`;
  const { reading, declaration } = found;
  if (declaration.kind === 'function' && declaration.stub) return describeStub(declaration.stub);
  const own = codeAt(reading.text, declaration.span);
  // A method that the model wrote as a function of its own.
  const isLoose = step.owner && source.language.family === 'javascript';
  return {
    code: isLoose ? own.replace(/^(?:export )?(async )?function /, '$1') : own,
    helpers: helpersOf(declaration, reading, step),
    imports,
  };
}

/** The code of a reply, which may have come as a diff, as search and replace blocks or with its lines numbered. */
async function codeIn(reply: string, step: Step, source: EditedFile): Promise<string> {
  const hunks = replyParts(reply).flatMap((part) => ('hunks' in part ? part.hunks : []));
  if (hunks.length === 0) return withoutLineNumbers(fencedCode(reply, keyWordOf(step)).code, { isCode: true });
  const added = `${hunks.flatMap(({ next }) => next).join('\n')}\n`;
  const own = await readSource(source.path, added);
  if (own?.facts.syntaxErrors === 0 && pick(own.facts.declarations, step)) return added;
  // It changes only some lines of the declaration, so the file must give the others.
  const text = unlessRefused(() => applyHunks(source.path, source.text, hunks));
  const patched = text === undefined ? undefined : await withText(source, text);
  if (!patched) return added;
  const isChanged = ({ span }: Declaration) => !source.text.includes(patched.text.slice(span.start, span.end));
  const changed = [...patched.facts.imports, ...topLevel(patched).filter(isChanged)];
  return `${changed.map(({ span }) => codeAt(patched.text, span)).join('\n')}\n`;
}

function keyWordOf(step: Step): string {
  return step.kind === 'route' || step.kind === 'file' ? '' : step.name;
}

/** Where the declaration ends, once the reply has gone past it and it needs nothing that might follow. */
function declarationEnd(code: string, step: Step, { text, language }: EditedFile): number | undefined {
  if (step.kind !== 'function') return undefined;
  // The lines of a string or of a comment start no block.
  const solid = code.replace(language.lexicon.literals, (found) => found[0] + '_'.repeat(found.length - 1));
  const head = new RegExp(
    `^[ \\t]*(?!return\\b)[\\w<>[\\]*,: ]*(?<![\\w$])${escapePattern(step.name)}\\b.*(?:[{:(]|=>) *(?:[#/]_+)?$`,
    'm',
  ).exec(solid);
  const { end, next } = head ? blockEnd(solid, head.index) : { end: 0, next: undefined };
  if (next === undefined) return undefined;
  const written = code.slice(0, end);
  const [known, free] = [namesIn(text, language.lexicon), freeNamesIn(written, language.lexicon)];
  const called =
    solid.slice(0, end).match(/(?:(?<=\b(?:this|self)\.)|(?<![\w.]))(?:[a-z_]\w*(?=\()|[A-Z][A-Z_]{2,}\b(?!\.))/g) ??
    [];
  const isDefined = (name: string) =>
    free.has(name) && new RegExp(`\\b${name} =|(?:def|function) ${name}\\b`).test(written);
  return called.every((name) => name === step.name || known.has(name) || BUILT_IN.test(name) || isDefined(name))
    ? end
    : undefined;
}

/** It has one line over and over, or goes round in circles within its last. */
export function isLooping(code: string): boolean {
  const lines = code.split('\n');
  if (isRambling(lines.pop() ?? '')) return true;
  const counts = new Map<string, number>();
  for (const line of lines) {
    const text = line.trim();
    if (text.length > 20) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return [...counts.values()].some((count) => count >= MAX_REPEATS);
}

/** As written, with the class that the reply opened closed again, and with a bare method put into one. */
function readingsOf(code: string, { owner }: Step, { dialect }: EditedFile): string[] {
  const head = owner && (dialect.methodsHead ?? dialect.typeHead)?.(owner);
  const texts = [dedent(code), `${code}\n${dialect.close}`, ...(head ? [enclose(dialect, head, dedent(code))] : [])];
  const { prelude = '' } = dialect;
  const postlude = prelude.startsWith('<script') ? '</script>' : '';
  return texts.map((text) => (text.startsWith(prelude.slice(0, 5)) ? `${text}\n` : `${prelude}${text}\n${postlude}`));
}

function pick(declarations: Declaration[], { name, kind, owner }: Step): Declaration | undefined {
  const named = declarations.filter(
    (each) => each.name === name && !each.local && (each.kind !== 'function' || each.body),
  );
  const sameKind = named.filter((each) => each.kind === kind);
  return sameKind.find((each) => each.owner === owner) ?? sameKind[0] ?? named.find((each) => each.kind !== 'field');
}

/** The reply's other declarations that this one uses, directly or not. */
function helpersOf(declaration: Declaration, { text, facts, language }: EditedFile, step: Step): Piece['helpers'] {
  const isAttribute = ({ span }: Declaration) => /^(?:self|this)\./.test(text.slice(span.start, span.start + 5));
  const others = facts.declarations.filter(
    (each) =>
      each.name !== declaration.name &&
      each.name !== declaration.owner &&
      !each.local &&
      !isAttribute(each) &&
      (!each.owner || each.owner === declaration.owner),
  );
  const needed = new Set([declaration]);
  for (const { span } of needed) {
    const code = text.slice(span.start, span.end);
    const [all, free] = [namesIn(code, language.lexicon), freeNamesIn(code, language.lexicon)];
    for (const each of others) if ((each.owner ? all : free).has(each.name.replace('#', ''))) needed.add(each);
  }
  return [...needed].slice(1).map(({ kind, name, owner, span }) => ({
    kind,
    name,
    owner: owner && step.owner,
    code: codeAt(text, span),
  }));
}

/** Takes the imports that the project can satisfy out of the code, from inside a function too. */
async function hoistImports(code: string, source: EditedFile, habits: Habits) {
  const { dialect, path } = source;
  const imports = new Map<string, string>();
  const kept: string[] = [];
  for (const line of code.split('\n')) {
    const mayImport = /^\s*(?:import|from|use|using) |= require\(/.test(line);
    const found = mayImport ? (await readSource(path, `${dialect.prelude ?? ''}${line.trim()}\n`))?.facts.imports : [];
    const usable = found?.filter(({ from }) => dialect.isStandard?.(from) || isDependency(from, habits)) ?? [];
    for (const { from, names } of usable) {
      for (const name of names)
        imports.set(name.local.split('.')[0] ?? '', dialect.restate?.(from, name, source, habits) ?? line.trim());
    }
    if (usable.length === 0) kept.push(line);
  }
  return { code: kept.join('\n').replace(/([:{]) *\n+/g, '$1\n'), imports };
}

/** Models invent packages, so one counts only if a manifest names it. */
function isDependency(module: string, { paths, read }: Habits): boolean {
  const name = /^(?:@[\w.-]+\/[\w.-]+|[\w-]+)/.exec(module)?.[0];
  if (!name) return false;
  const listed = new RegExp(`(?:^|["'])${escapePattern(name).replace(/[-_]/g, '[-_]')}(?![\\w./-])`, 'im');
  return paths.some((path) => MANIFEST.test(path) && listed.test(read(path) ?? ''));
}
