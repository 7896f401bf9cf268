import type { Declaration, Span } from '../../code/facts.ts';
import { indent, indentAt, leadStart, lineEnd, lineStart } from '../../code/syntax/blocks.ts';
import { skeletonOf } from '../../code/syntax/lexicon.ts';
import { namesIn } from '../../code/syntax/words.ts';
import { codeAt, type EditedFile, enclose, findDeclaration, topLevel, withText } from './source.ts';
import type { Target } from './step.ts';

/** What stays at the end of a file, below its declarations. */
const FOOTER =
  /^(?:if __name__\b|module\.exports\b|export (?:default \w+;?$|\{)|\w+\.listen\(|#\[cfg\(test\)\]|#endif\b|<\/script>|\?>)/m;

const EXPORT = /^export (?:default )?/;
const ASSIGNED_EXPORT = /^(?:module\.)?exports\.(?=[\w$]+ =)/;

/**
 * The file with this code in place of the target's declaration, or added where such a declaration belongs.
 * Of the ways to join it to its neighbours, the first that the parser accepts is taken.
 */
export async function place(source: EditedFile, target: Target, code: string): Promise<EditedFile> {
  const existing = findDeclaration(source, target);
  const fitted = reindent(code, source);
  const texts = existing ? replacements(source, existing, fitted) : insertions(source, target, fitted);
  for (const text of texts) {
    const placed = await withText(source, text);
    if (placed.facts.syntaxErrors <= source.facts.syntaxErrors && findDeclaration(placed, target)) return placed;
  }
  return withText(source, texts[0] ?? source.text);
}

export function replaceSpan(text: string, { start, end }: Span, code: string): string {
  return text.slice(0, start) + indent(code, indentAt(text, start)).trimStart() + text.slice(end);
}

/** Without this declaration, the comment above it and the blank lines that it leaves. */
export function cut(text: string, { start, end }: Span): string {
  const rest = text.slice(end).replace(/^[;,]/, '');
  const isAlone = !text.slice(lineStart(text, start), start).trim() && /^[ \t]*(?:\n|$)/.test(rest);
  if (!isAlone) return text.slice(0, start) + rest;
  const [above, below] = [text.slice(0, leadStart(text, start)), rest.replace(/^.*\n?/, '')];
  const wasFirst = /[:{]\n$/.test(above) && below.trim();
  return /^(?:\n|\s*[})]|$)/.test(below) && above.trim() && !wasFirst
    ? `${above.trimEnd()}\n${below}`
    : above + below.replace(/^\n+/, '');
}

/** Below the file's last declaration. */
export function append(source: EditedFile, code: string): string {
  const skeleton = skeletonOf(source.text, source.language.lexicon);
  const codes = topLevel(source).map(({ span }) => ({ end: span.end, code: codeAt(skeleton, span) }));
  const last = codes.findLast(({ code }) => code && !FOOTER.test(code))?.end ?? 0;
  const footer = skeleton.slice(last).search(FOOTER);
  return insertAt(source, footer < 0 ? source.text.length : leadStart(source.text, last + footer), code);
}

function insertAt({ text, dialect }: EditedFile, offset: number, code: string): string {
  const parts = [text.slice(0, offset).trimEnd(), code, text.slice(offset).trimEnd()];
  return `${parts.filter(Boolean).join(dialect.spacing ?? '\n\n')}\n`;
}

function replacements({ text }: EditedFile, existing: Declaration, code: string): string[] {
  const old = codeAt(text, existing.span);
  const decorators = (existing.annotations ?? []).filter((each) => old.includes(`${each}\n`) && !code.includes(each));
  // The file may export it elsewhere, and must not do so twice.
  const bared = ASSIGNED_EXPORT.test(old) ? code : code.replace(ASSIGNED_EXPORT, 'const ');
  const own = existing.exported ? bared.replace(EXPORT, '') : code;
  const whole = [...decorators, /^export /m.test(own) ? own : (EXPORT.exec(old)?.[0] ?? '') + own].join('\n');
  // A member's span may or may not hold the mark that ends it.
  const bare = /^[;,]/.test(text.slice(existing.span.end)) ? whole.replace(/[;,]$/, '') : whole;
  return [bare, `${bare};`].map((each) => replaceSpan(text, existing.span, each));
}

function insertions(source: EditedFile, target: Target, code: string): string[] {
  const { dialect, facts } = source;
  const { owner, kind } = target;
  if (!owner || (kind === 'function' && dialect.methodsHead === null))
    return [code, `${code};`].map((each) => insertAtTop(source, target, each));
  const methodsHead = kind === 'function' ? dialect.methodsHead?.(owner) : undefined;
  const holder = facts.declarations.find(
    (each) =>
      each.name === owner &&
      !each.local &&
      each.kind !== 'field' &&
      (!methodsHead || (each.kind === 'type' && each.form === 'extension')),
  );
  if (holder) return insertMember(source, holder, kind, code);
  const head = methodsHead ?? dialect.typeHead?.(owner);
  return head ? [append(source, enclose(dialect, head, code))] : [];
}

/** Types and constants go above the functions, and above whatever uses them. */
function insertAtTop(source: EditedFile, { kind, name }: Target, code: string): string {
  const { text, language } = source;
  if (kind === 'function') return append(source, code);
  const used = namesIn(code, language.lexicon);
  const declarations = topLevel(source);
  const next = declarations
    .slice(declarations.findLastIndex((each) => used.has(each.name)) + 1)
    .find((each) => each.kind === 'function' || namesIn(codeAt(text, each.span), language.lexicon).has(name));
  return next ? insertAt(source, leadStart(text, next.span.start), code) : append(source, code);
}

function insertMember(source: EditedFile, holder: Declaration, kind: Target['kind'], code: string): string[] {
  const { text, dialect, facts } = source;
  const { start, end } = holder.span;
  const members = facts.declarations.filter((each) => each.owner === holder.name && isWithin(each.span, holder.span));
  const methods = members.filter((each) => each.kind === 'function');
  const outer = indentAt(text, start);
  const inner = members.map((each) => indentAt(text, each.span.start)).find((each) => each.length > outer.length);
  const margin = inner ?? outer + dialect.indent;

  const closer = dialect.close ? text.lastIndexOf(dialect.close, end - 1) : end;
  if (closer < start) return [replaceSpan(text, holder.span, enclose(dialect, codeAt(text, holder.span), code))];
  // A field goes above the methods, and a constructor above the other methods.
  const isFirst = kind !== 'function' || (dialect.constructorName && code.includes(`${dialect.constructorName}(`));
  const next = isFirst ? methods[0] : undefined;
  const offset = next ? leadStart(text, next.span.start) : dialect.close ? closer : lineEnd(text, end);
  const above = text.slice(0, offset).trimEnd();
  const head = members.length > 0 || dialect.close ? above : above.replace(/(?<=\S)\s{1,99}(?:pass|\.\.\.)$/, '');
  const gap = kind === 'function' && !next && members.length > 0 ? '\n\n' : '\n';
  const below = `${next ? '\n\n' : dialect.close ? `\n${outer}` : ''}${text.slice(offset)}`;
  const join = (before: string, after: string) => `${head}${before}${gap}${indent(code, margin)}${after}${below}`;
  const separator = /[;,]$/.test(code) || kind === 'function' ? '' : (/[;,]$/.exec(head)?.[0] ?? '');
  return [join('', separator), join('', ';'), join(',', ''), join('', ',')];
}

function isWithin(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

/** Models indent as they please. */
function reindent(code: string, { text, dialect }: EditedFile): string {
  const unitOf = (each: string) => /[{:] *(?: (?:#|\/\/).*)?\n+([ \t]+)\S/.exec(each)?.[1];
  const [from, to] = [unitOf(code), unitOf(text) ?? dialect.indent];
  // The lines of a string keep their spaces.
  if (!from || from === to || code.split('\n').some((line) => line.split('`').length % 2 === 0)) return code;
  return code.replace(new RegExp(`^(?:${from})+`, 'gm'), (found) => to.repeat(found.length / from.length));
}
