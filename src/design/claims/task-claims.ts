import { type Declaration, qualifiedName } from '../../code/facts.ts';
import { languageOf } from '../../code/languages/index.ts';
import { isForeignPath, namesTest } from '../../project/file-roles.ts';
import type { DeclarationDraft, Draft, FileDraft } from '../claim.ts';
import { findPaths, isDataFile } from '../paths.ts';
import type { TablePassage, TextPassage } from '../sections/passage.ts';
import { oneOf, whole } from '../word-lists.ts';
import { inlineDeclaration, isBare } from './inline-code.ts';
import { namesInPassing } from './passing.ts';

type Place = Pick<Draft, 'line' | 'section' | 'task'>;

const UNDO = oneOf('delete, remove, drop, rename, replace, move, migrate, eliminar, borrar, remover, supprimer, hapus');
const UNDOES = new RegExp(
  String.raw`\b${UNDO}s? |\b(?:e\.g|such as|if needed|instead of|do not|don't|never)\b|삭제|제거|删除|削除`,
  'i',
);
const IS_CLEAN_UP =
  /^[\d. ]*(?:(?:delete|remove|clean ?up|eliminar|borrar|supprimer|hapus) |删除|移除)|(?:삭제|제거|削除)$/i;
const BUILD = oneOf('creat, add, implement, writ, defin, build, introduc, export');
const BUILDS = new RegExp(
  String.raw`\b${BUILD}(?:e|e?s|e?d|ing|ation|[ai]r)?\b|구현|추가|생성|작성|实现|创建|新增|添加`,
  'i',
);
const USE = oneOf(`
  using, use, with, via, from, for, to, on, that, call(?:ing)?, extend(?:s|ing)?, import, tests?
  assert, raises?, throws?, catch, index, GSI`);
/** What follows one of these is used by the task, or tested, and not made. */
const USES = new RegExp(String.raw`\b${USE}\b|测试|테스트|调用|使用`, 'i');
const MENTION =
  /`([^`]+)`|\b\w{1,80}\(\)|\b[a-z]{1,40}[A-Z_]\w{1,60}\([\w?, ]{1,80}\)|\b[A-Za-z][a-z\d]{1,40}[A-Z_]\w{1,60}/g;
const PRODUCT = whole(`
  TypeScript, JavaScript, GraphQL, OpenAI, OpenAPI, FastAPI, WebSocket, DynamoDB, MongoDB, PostgreSQL, GitHub, LinkedIn
  SwiftUI, SwiftData, CoreData, IndexedDB, SQLAlchemy`);
const SYMBOL_NOUN = oneOf('function, method, class, interface, component, hook, struct, type, enum, model');
const SAYS_SYMBOL = new RegExp(String.raw`^ ${SYMBOL_NOUN}(?:e?s)?\b|^ in \S+\.\w+`);
/** "… with `fine(days)` and `waive(loan)` functions" lists what a file holds. */
const WITH_SYMBOLS = new RegExp(
  String.raw`\bwith(?= (?:an? )?(?:(?:\x60[^\x60]+\x60|(?:[A-Z][a-z\d]+){2,6}),? (?:and )?){1,20}${SYMBOL_NOUN})`,
  'g',
);
const CREATES_NEXT = /\b(?:create|add) (?:an? |the )?(?:new )?(?:file )?`?$/i;
const CITES_NEXT = /\b(?:from|see|like|or|per)\b[\w ]{0,10} [`'"]*$/i;
const IS_OPTIONAL = /^\P{L}*(?:T\d+\P{L}*)?optional(?:ly)?\b[:)\]]|\((?:optional|deferred|skipped|if [^()]*)\)/iu;
const SPEC_DOCUMENT = /(?:^|[/.])(?:spec|plan|design|tasks|proposal|requirements|research|quickstart|data-model)\.md$/;
const NEARBY = 40;
const CHOICE = /^[`\s(]*or\s/;

/** The files and symbols that a task says are made. A tick proves nothing, and an open task still asks. */
export function taskClaims(passage: TextPassage): Draft[] {
  const { text, task, line, section } = passage;
  const asked = askedIn(passage);
  const place: Place = { line, section, task: task?.state === 'ticked' ? 'ticked' : 'open' };
  return [...filesIn(asked, place), ...symbolsMadeBy(asked).map((symbol) => draftOf(symbol, text, place))];
}

/** The words of a task that ask for something to be there. */
export function askedIn({ text, task }: TextPassage): string {
  if (!task || task.state === 'optional' || IS_OPTIONAL.test(task.title) || IS_OPTIONAL.test(text)) return '';
  const asked = beforeUndoing(text);
  // The lines below "Remove the old hooks" list what went.
  return IS_CLEAN_UP.test(task.title) && !BUILDS.test(asked) ? '' : asked;
}

/** A task that cites the feature's own documents claims nothing by that. */
export function isSpecDocument(path: string): boolean {
  return SPEC_DOCUMENT.test(path);
}

/** In a table of files and their changes, a cell such as "Add `CartError`" is a task. */
export function changeClaims({ rows, section, removed }: TablePassage): Draft[] {
  return rows.flatMap(({ line, cells }) => {
    const at = cells.findIndex((cell) => findPaths(cell).some(({ path }) => languageOf(path) && !namesTest(path)));
    if (removed || at < 0) return [];
    return cells
      .slice(at + 1)
      .flatMap((cell) => symbolsMadeBy(beforeUndoing(cell)).filter(({ name }) => cell.includes(`\`${name}`)))
      .map((symbol) => draftOf(symbol, cells.join(' | '), { line, section, task: 'open' }));
  });
}

function beforeUndoing(text: string): string {
  const at = text.search(UNDOES);
  // Korean and Chinese may put the verb after what it acts on.
  return at < 0 ? text : text.slice(0, /[a-z]/i.test(text.charAt(at)) ? at : 0);
}

function filesIn(text: string, place: Place): FileDraft[] {
  const mentions = findPaths(text);
  return mentions.flatMap(({ path, start, end }, index) => {
    const before = text.slice(Math.max(0, start - NEARBY), start);
    const isCreated = CREATES_NEXT.test(before);
    if (isForeignPath(path) || isSpecDocument(path) || (isDataFile(path) && !path.includes('/'))) return [];
    const isChoice = [end, mentions[index - 1]?.end].some((at) => at && CHOICE.test(text.slice(at, at + NEARBY)));
    // The program may be what writes a data file, an import may spell `a.ts` as `a.js`, and `db.sql` may be a member.
    const isDoubtful = isDataFile(path) || CITES_NEXT.test(before) || !path.includes('/');
    const isTentative = isChoice || (isDoubtful && !isCreated) || undefined;
    const isInPassing = namesInPassing(text, start) || undefined;
    return { kind: 'file', name: path, file: path, ...place, isTentative, isInPassing };
  });
}

function symbolsMadeBy(task: string): Declaration[] {
  const made = BUILDS.test(task) ? (task.replace(WITH_SYMBOLS, 'and').split(USES, 1)[0] ?? '') : '';
  return [...made.matchAll(MENTION)].flatMap(({ 0: mention, 1: quoted, index }) => {
    const after = made.slice(index + mention.length, index + mention.length + 200);
    const isInPath = /[/.@-]/.test(made.charAt(index - 1));
    const isCalledOther = /^ (?!and\b|in\b)[A-Za-z]/.test(after) && !SAYS_SYMBOL.test(after) && !mention.includes('(');
    // Only React's hooks are functions. Others are events.
    const isEvent = after.startsWith(' hook') && !/^`?use/.test(mention);
    // In "`User` ActiveRecord model", the second name says what kind the first is.
    const isKind = !quoted && made.endsWith('` ', index);
    // "Add logging: query, hits, latency_ms in `a.ts`" ends a list of anything.
    const endsList = /^\w+$/.test(mention) && after.startsWith(' in ') && /: .*, $/.test(made.slice(0, index));
    if (isInPath || isKind || endsList || isCalledOther || isEvent || PRODUCT.test(mention)) return [];
    return symbolOf(quoted ?? mention, SAYS_SYMBOL.test(after), quoted !== undefined) ?? [];
  });
}

function draftOf(declaration: Declaration, source: string, place: Place): DeclarationDraft {
  const [name, isBareName] = [qualifiedName(declaration), isBare(declaration) || undefined];
  return { kind: declaration.kind, from: 'text', name, ...place, isBareName, declaration, source };
}

function symbolOf(code: string, isCalledSymbol: boolean, isQuoted: boolean): Declaration | undefined {
  if (!/^\w+$/.test(code)) {
    const declaration = inlineDeclaration(code);
    return declaration?.kind === 'function' && !/^[^A-Z]/.test(declaration.owner ?? '') ? declaration : undefined;
  }
  const isTypeName = /^(?:[A-Z][a-z\d]+){2,}$/.test(code);
  if (!isCalledSymbol && !(isQuoted && isTypeName)) return undefined;
  return inlineDeclaration(/^[A-Z]/.test(code) ? `class ${code}` : `${code}()`);
}
