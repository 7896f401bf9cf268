import { type Declaration, qualifiedName } from '../../code/facts.ts';
import { soleNamespaceIn } from '../../code/graph/imports/namespaces.ts';
import type { Language } from '../../code/language.ts';
import { languageOf, languageOfTag, unreadLanguageOf, unreadLanguageOfTag } from '../../code/languages/index.ts';
import { guessLanguage, parseSnippet } from '../../code/snippets/snippet.ts';
import { collectionOf } from '../../code/value-kinds.ts';
import type { DeclarationDraft } from '../claim.ts';
import type { Reason } from '../left-out.ts';
import { lastLineOf } from '../markdown/block.ts';
import { baseName, isDataFile } from '../paths.ts';
import { commentOf, fileNamedBy, hasCarriedFile, testsStartIn } from '../sections/code-passages.ts';
import { cuesIn } from '../sections/cues.ts';
import type { CodePassage } from '../sections/passage.ts';
import { oneOf } from '../word-lists.ts';

const IS_OFFERED = /^(?:export|pub) /;
const ONLY_THE_VERB = /^\s*(?:delete|remove|삭제|删除|削除|폐기)\s*$/i;
const FIELD_MODIFIER = /^\s*(?:@\w+\S* +)*(?:private|protected|public|readonly|static|pub)\b/;
const LITERAL = /^(?:-?[\d_.]+|true|false|"[^"]*"|'[^']*')$/i;
const TRAILING_COMMENT = /\s(?:\/\/|#).*/;
const VALUE = /(?:=(?!>)|\s(?:\/\/|#)).*/;
/** Kiro writes what `Cart` gains as `EnhancedCart`, and what it offers as `CartProtocol`. */
const ABOUT_A_TYPE = /^(?:Enhanced|Extended|Updated|Modified)(?=[A-Z])|(?<=[a-z\d])(?:Extended|Protocol|Interface)$/;
const IS_REQUEST = /^\s*(?:GET|POST|PUT|PATCH|DELETE) +\//;
const CONSTRUCTOR = /^(?:__init__|constructor|__construct)$/;
const STAND_IN = /^(?:My|Your|Some)(?:Component|Widget|Class)$/;
const OF_A_COMPONENT = /^(?:Props|Emits)$/;
const FUNCTION_WORD = oneOf('defp?, fun, fn, func, function, proc, sub, defn');
const TYPE_WORD = oneOf('class, object, trait, struct, module, defmodule, contract, type, data');
const UNREAD_DECLARATION = new RegExp(
  String.raw`^[ \t]*(?:\w+ ){0,3}?(?:(${FUNCTION_WORD})|${TYPE_WORD})[ \t]+([A-Za-z_][\w.:-]*)`,
);

export function languageOfBlock({ text, tag, file }: CodePassage): Language | undefined {
  if (tag) return languageOfTag(tag);
  const guessed = guessLanguage(text);
  return guessed && ((file && languageOf(file)) || guessed);
}

/** The types, fields, functions and constants that a code block declares. */
export async function snippetClaims(passage: CodePassage): Promise<DeclarationDraft[]> {
  const { text, tag, file, section } = passage;
  const unread = tag ? unreadLanguageOfTag(tag) : file && unreadLanguageOf(file);
  if (unread) return unreadClaims(passage, unread);
  const language = languageOfBlock(passage);
  // A shell block is commands to type, unless it is the text of a script.
  if (!language || (language.family === 'shell' && !file && !/^#!|^\w+\(\) *\{/m.test(text))) return [];
  const declarations = (await parseSnippet(text, { language }))?.declarations ?? [];
  const namespace = soleNamespaceIn(text, language.family);
  const lines = text.split('\n');
  const testsStart = file && !text.includes('#[cfg(test)]') ? -1 : testsStartIn(text);
  // The variables of a script that lies in no file are set at a prompt.
  const isTyped = language.family === 'shell' && !file;
  const dataFile = [fileNamedBy(lines[0] ?? '') ?? ''].find(isDataFile);
  const isFileCarried = hasCarriedFile(passage, text) || undefined;
  const dropped = new Set<string | undefined>();
  return withoutGetterFields(declarations)
    .map(withoutDefaultOwner)
    .flatMap((declaration) => {
      const line = lines[declaration.line - 1] ?? '';
      const isPart =
        !dropped.has(declaration.owner) &&
        isDeclared(declaration, line) &&
        isPlaced(declaration, file) &&
        !(isTyped && declaration.kind === 'constant');
      // Above the tests in a block, what is exported is the code under test.
      const isUnderTest = declaration.span.start < testsStart && (file || declaration.owner || IS_OFFERED.test(line));
      const leftOut = testsStart < 0 || isUnderTest ? retractionOf(declaration, line) : 'tests';
      if ((!isPart || leftOut) && declaration.kind !== 'field' && !isExtension(declaration))
        dropped.add(declaration.name);
      if (!isPart) return [];
      const covered = { line: passage.line + declaration.line - 1, text: checkedPart(declaration, text) };
      return {
        kind: declaration.kind,
        from: 'code',
        name: qualifiedName(declaration),
        line: covered.line,
        endLine: lastLineOf({ line: covered.line, text: collectionOf(declaration) ?? covered.text }),
        covers: [covered],
        otherwise: underOtherName(declaration, file),
        section,
        file,
        isFileCarried,
        removed: passage.removed || undefined,
        language: language.id,
        namespace,
        declaration,
        source: sourceOf(declaration, text),
        leftOut,
        dataFile: declaration.kind === 'type' ? dataFile : undefined,
      };
    });
}

/** From the line of its name, as much of a declaration as is compared with the code: no body, no computed value. */
function checkedPart(declaration: Declaration, text: string): string {
  const { span } = declaration;
  const whole = text.slice(span.start, span.end);
  const start = whole.lastIndexOf('\n', Math.max(0, whole.indexOf(declaration.name))) + 1;
  if (declaration.kind === 'function' && (declaration.body || declaration.parameters))
    return text.slice(span.start + start, declaration.body?.start ?? span.end);
  const [first = ''] = whole.slice(start).split('\n', 1);
  const isCompared =
    declaration.kind === 'type' || (declaration.kind === 'constant' && LITERAL.test(declaration.value ?? ''));
  return first.replace(isCompared ? TRAILING_COMMENT : VALUE, '');
}

/** A type or its member, where the design's name for the type may only describe the one in the code. */
function underOtherName(declaration: Declaration, file = ''): DeclarationDraft['otherwise'] {
  if (!declaration.owner && declaration.kind !== 'type') return undefined;
  const key = declaration.owner ? 'owner' : 'name';
  const type = declaration[key] ?? '';
  const component = baseName(file).replace(/\..*/, '');
  const other = OF_A_COMPONENT.test(type) ? component + type : type.replace(ABOUT_A_TYPE, '');
  if (other === type) return undefined;
  const renamed = { ...declaration, [key]: other };
  return { kind: declaration.kind, name: qualifiedName(renamed), declaration: renamed };
}

/** A getter is read as both a field and a function, and is one claim. */
function withoutGetterFields(declarations: Declaration[]): Declaration[] {
  const placeOf = ({ name, line }: Declaration) => `${name}@${line}`;
  const functions = new Set(declarations.filter(({ kind }) => kind === 'function').map(placeOf));
  return declarations.filter((each) => each.kind !== 'field' || !functions.has(placeOf(each)));
}

/** The class in `export default class extends Controller` has no name to be found by. */
function withoutDefaultOwner(declaration: Declaration): Declaration {
  return declaration.owner === 'default' ? { ...declaration, owner: undefined, ownerless: true } : declaration;
}

function isExtension(declaration: Declaration): boolean {
  return declaration.kind === 'type' && declaration.form === 'extension';
}

function isDeclared(declaration: Declaration, line: string): boolean {
  if (declaration.local || isExtension(declaration) || /^(?:default|_+)$/.test(declaration.name)) return false;
  if (IS_REQUEST.test(line)) return false;
  // Pydantic's options, which its second version spells as `model_config`.
  if (declaration.owner && /^\s+class Config:/.test(line)) return false;
  // Without its type, `name: value` is as likely a setting or an argument as a field.
  return declaration.kind !== 'field' || Boolean(declaration.owner) || FIELD_MODIFIER.test(line);
}

/** Every class has a constructor, so one that is shown with neither its class nor its file may be any. */
function isPlaced({ name, owner }: Declaration, file: string | undefined): boolean {
  return Boolean(owner ?? file) || !CONSTRUCTOR.test(name);
}

/** Why its name, or the comment at the end of its line, takes a declaration back, if it does. */
function retractionOf({ name, kind, owner }: Declaration, line: string): Reason | undefined {
  if (STAND_IN.test(name)) return 'usage';
  const comment = /\s(?:\/\/|#)(.*)/.exec(line)?.[1];
  if (!comment) return undefined;
  const cues = cuesIn(comment, () => [name]);
  // `cancel(id) // 삭제` says what it does, and `kind: string // added, removed` what it holds.
  const isAction = ONLY_THE_VERB.test(comment) && (kind === 'function' || (owner && !/^[a-z]/.test(name)));
  const describes = isAction || /delet|remov/i.test(name) || /\p{L}['"]? ?[,|/] ?['"]?\p{L}/u.test(comment);
  if (cues.has('removed') && !describes) return 'retired';
  return (['later', 'foreign'] as const).find((cue) => cues.has(cue));
}

function sourceOf({ span }: Declaration, text: string): string {
  let start = span.start;
  let lineStart = text.lastIndexOf('\n', start - 1) + 1;
  if (start === 0 || text.slice(lineStart, start).trim()) return text.slice(start, span.end);
  for (start = lineStart; start > 1; start = lineStart) {
    lineStart = text.lastIndexOf('\n', start - 2) + 1;
    const above = text.slice(lineStart, start - 1);
    if ((commentOf(above) === undefined && !/^\s*\*/.test(above)) || fileNamedBy(above)) break;
  }
  const remark = /^[;,]?[ \t]*(?:\/\/|#).*/.exec(text.slice(span.end, span.end + 300))?.[0] ?? '';
  return text.slice(start, span.end) + remark;
}

/** Without a grammar the names can only be guessed, which is enough to list them as unverified. */
function unreadClaims({ text, line, section, file }: CodePassage, unread: string): DeclarationDraft[] {
  const found = text.split('\n').flatMap((source, row) => {
    const [, isFunction, name] = UNREAD_DECLARATION.exec(source) ?? [];
    return name ? [{ isFunction: Boolean(isFunction), name, row, source }] : [];
  });
  const whole = { isFunction: true, name: `${unread} code`, row: 0, source: text };
  return (found.length > 0 || !file ? found : [whole]).map(({ isFunction, name, row, source }) => {
    const common = { name, line: row + 1, span: { start: 0, end: source.length }, exported: true };
    const declaration: Declaration = isFunction
      ? { ...common, kind: 'function' }
      : { ...common, kind: 'type', form: 'class', bases: [] };
    return { kind: declaration.kind, from: 'code', name, line: line + row, section, file, unread, declaration, source };
  });
}
