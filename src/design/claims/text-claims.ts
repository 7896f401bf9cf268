import { type Declaration, qualifiedName } from '../../code/facts.ts';
import { languageOf, unreadLanguageOf } from '../../code/languages/index.ts';
import { namesTest } from '../../project/file-roles.ts';
import type { DeclarationDraft } from '../claim.ts';
import { lastLineOf } from '../markdown/block.ts';
import { hasCarriedFile } from '../sections/code-passages.ts';
import { cuesIn, marksRemoval, retractionIn } from '../sections/cues.ts';
import type { CodePassage, Passage, Setting, TextPassage } from '../sections/passage.ts';
import { oneOf, whole } from '../word-lists.ts';
import { inlineDeclaration, isBare } from './inline-code.ts';

const CODE_WORD = oneOf('functions?, methods?, signatures?, exports?, helpers?, operations, constants?');
export const NAMES_CODE = new RegExp(
  String.raw`\b${CODE_WORD}\b|함수|메[서소]드|시그니처|상수|函数|方法|常量|関数`,
  'i',
);
export const NAMES_ENVIRONMENT = /\benv|환경 ?변수|环境变量|環境変数/i;

const LEADING_CODE = /^[\s*_\d.)]{0,16}(?:`([^`]+)`|([a-z_][\w.#]{2,80}\([^()`]*\)))[*_]*(.*)$/is;
const SEPARATOR = /^\s*(?:[:：—–]|--?\s)/;
const DESCRIBES = /^\s*(?:$|\(|\p{Ll}+s\b|→|->)|^, (?:the|an?|whether|how|what|which|true|(?!as\b)\p{Ll}+s)\b/u;
/** What stands before such an arrow is the old code. */
const GIVES_WAY = /^\s*(?:→|->) (?:(?:replaced|renamed|moved) (?:by|with|to) `|`.*로 (?:대체|교체|이동)(?:$|\s*\())/;
const NOUN = oneOf('function, method, class, interface, struct, enum, helper');
const NOUN_KO = oneOf('함수, 메[서소]드, 클래스');
const NOUN_BEFORE = new RegExp(String.raw`\b(${NOUN})\s$`);
const NOUN_AFTER = new RegExp(String.raw`^\s(${NOUN}|${NOUN_KO})`);
const ADVERB = oneOf('always, never, now, also, then, only, \\w+ly');
const PREDICATE = oneOf(
  String.raw`(?!as\b|class\b|is\s(?:called|used|invoked|no))[a-z]+s, must, should, shall, will, MUST, SHOULD, SHALL`,
);
const VERB = new RegExp(String.raw`^(?:\s${NOUN})?(?:\s${ADVERB})?\s${PREDICATE}\b|^(?:\s?${NOUN_KO})?[은는]\s`);
const IS_NEW = /^\sis new[.,:;]/;
const MAKING = oneOf('new, adds?, creates?, implements?, defines?, exports?, write');
const MAKES = new RegExp(String.raw`\b${MAKING}:?\**\s(?:(?:an?|the|new|${NOUN})\s){0,3}$`, 'i');
const ROLE = oneOf(`${NOUN}, selector, creator, reducer, hook, handler, validator, utility`);
/** "New action creator", "a new method on `Cart`,". */
const INTRODUCES = new RegExp(
  String.raw`\b[Nn]ew\s(?:[\w-]+\s)?(?:${ROLE}|method\s(?:on|of|in)\s\x60([A-Z]\w*)\x60)[,:]?\s$`,
);
const USING = oneOf(`
  calls?, calling, called, uses?, using, via, with, from, like, existing, old, unlike, replaces?, removes?, deletes?
  not?, if, when, after, before, because, since, than, e.g, extends?, inherits?`);
const USES = new RegExp(String.raw`\b${USING}\b|기존|호출`, 'i');
const GLOBAL = /^(?:JSON|Math|Date|Object|Array|String|Number|Promise|Intl|URL|Map|Set|Error|React|System)$/;
const BUILT_IN = whole(`
  fetch, set(?:Timeout|Interval), parse(?:Int|Float), require, use(?:State|Effect|Memo|Callback|Ref)
  print, len, open, int, str, float, sorted, round, min, max, sum, now`);
/** Code in backticks, or without them a signature that has parameters. */
const CODE_SPAN = /`([^`]+)`|(?<=(?:^|\s)\*{0,2})([a-z]\w{2,80}\((?!e?s\))[^()`]{1,200}\))(?! (?:function|method)s)/g;
const SPELT_AS_CODE = /^\w*(?:[a-z][A-Z]|_)/;
const ENUMERATES = /\b(?:comes|there\sis)\s$/i;
const MAX_SOURCE = 2000;
/** A full stop inside bold type ends a label, which still tells what follows: "**Before.**" */
const SENTENCE_END = /[.!?]\s|\?[*_]+\s/;
const TITLED_CODE = /^(?:([^`\n]{1,60}(?:[:：.]|\s[—–-]|\*\*(?= \()))[*_]*\s+)?[*_(]*`([^`]+)`[*_.:)]*(.*)$/s;
const DESCRIBED_LINE = /^([\w.#]+\(.*)\n( *)[A-Z][a-z-]* (?:.+\n){0,9}?.*\.$/gm;
const CLASS_LISTING = /^([A-Z]\w*)(?:\n *[+-] ?\w.*)+$/;
const PUBLIC_MEMBER = /\+(?<=^ *\+) ?([a-z].*)/gm;
const SIGNATURE_LABEL =
  /^[\s*_\d.]*(?:(?:new|public|추가|신규) )?(?:(?:function|method|signature|함수명?|메[서소]드|시그니처|函数|関数)[ *_]*){1,2}[:：]$/i;
const ELSEWHERE = oneOf(`
  (?:work|data)?flows?, steps?, sequence, pipeline, algorithm, triggers?, events?, callbacks?, props, invokes?, runs?
  how it works
  reuse[ds]?, used, depend\\w+, librar(?:y|ies), built-?ins?, external, third-party, current(?:ly)?, previous(?:ly)?`);
/** Under such a title, code is a call, or is not the design's to write. */
const TITLES_CALLS = new RegExp(String.raw`${USES.source}|\b${ELSEWHERE}\b|흐름|플로우|단계`, 'i');
/** The same for a listing, which is seldom a call, so a word such as "from" in its title is not enough. */
const LISTS_CALLS = new RegExp(String.raw`\b(?:calls|calling|call(?=:)|uses?|existing|old|${ELSEWHERE})\b`, 'i');
const CALLBACK = /^on[A-Z]/;
const GAINS = new RegExp(String.raw`\b(?:gains?\s(?:an?\s|the\s)?|gets?\s(?:an?|the)\s(?=${NOUN}))(?:${NOUN}\s)?$`);
const BECOMES = /\b(?:becomes?|is now|(?:change[ds]?|extended) to)\s$/;
const CALLS = /\b(?:call|invo[ck])|호출/i;
const KIND_BEFORE = oneOf('class, interface, type, struct, entity, model, enum');
const KIND_AFTER = oneOf(`
  [Cc]lass, [Ii]nterface, [Tt]ype, [Ss]truct, [Ee]ntity, [Mm]odel, [Ss]chema, DTO, [Ff]ields, [Mm]ethods
  클래스, 인터페이스, 타입, 엔티티, 모델, 필드`);
const TYPE_NAME = '`?([A-Z][A-Z\\d]*[a-z][A-Za-z\\d]*)`?';
const TYPE_TITLE = new RegExp(
  String.raw`^[\s\d.*]*(?:${KIND_BEFORE}:? )?${TYPE_NAME}\**(?: ${KIND_AFTER})?\**\s*(?:$|[(:—–-])`,
);
const LISTS_MEMBERS = whole('Fields, Properties, Attributes, Members, Methods');
const ORDINARY_TITLE = whole(`
  Field, Props, Functions, Requests?, Responses?, Body, Parameters, Params, Query, Options, Inputs?, Outputs?, Returns?
  Result, Schema, Models?, Data, Types?, Entit(?:y|ies), Config(?:uration)?, Settings, State, Payload, Headers, Overview
  Design, Details, Notes?, Behaviou?r, Flow, Errors?, Columns, Structure, Format
  New, Added, Additional, Changed, Updated, Required, Optional, Common, Main, Core, Public, Private`);

/** The declarations that a heading, paragraph or list item describes. */
export function textClaims(passage: TextPassage): DeclarationDraft[] {
  if (!/[`(]/.test(passage.text)) return [];
  const leading = leadingClaims(passage);
  const listed = leading.length > 0 ? leading : titledClaims(passage);
  if (passage.kind === 'heading' && listed.length > 0) return listed;
  return [...(listed.length > 0 ? listed : listingClaims(passage)), ...sentenceClaims(passage)];
}

/** "Signature: `slugify(text)`", or a signature, perhaps with a title, whose section or item goes on to describe it. */
function titledClaims(passage: TextPassage): DeclarationDraft[] {
  const { kind, text, number, hasDetails } = passage;
  const [, title = '', code = '', rest = ''] = TITLED_CODE.exec(text) ?? [];
  const declaration = listedFunction(code);
  if (!declaration) return [];
  const isLabelled = SIGNATURE_LABEL.test(title) && (rest === '' || SEPARATOR.test(rest));
  const isDescribedBelow = (kind === 'heading' || hasDetails) && rest === '' && !(title && isBare(declaration));
  if (!isLabelled && !isDescribedBelow) return [];
  const titles = `${titlesAbove(passage)} ${title}`;
  const isStep = number !== undefined && !title && !NAMES_CODE.test(titles);
  return isStep || TITLES_CALLS.test(titles) ? [] : draftFromText(declaration, passage, text);
}

/** The function that a signature declares, unless it is built in or a callback. */
function listedFunction(code: string): Declaration | undefined {
  const declaration = inlineDeclaration(code);
  if (declaration?.kind !== 'function') return undefined;
  return BUILT_IN.test(declaration.name) || CALLBACK.test(declaration.name) ? undefined : declaration;
}

function titlesAbove({ kind, section, leadIn, parent }: Passage): string {
  const isLed = (kind === 'item' || kind === 'code') && /[:：][*_]*$/.test(leadIn);
  // The first heading is the feature's name.
  return [section.slice(1).at(-1), isLed ? leadIn.split(SENTENCE_END).at(-1) : '', parent].join(' ');
}

/** Plain text that lists signatures: each above a sentence that describes it, or marked `+` below its class. */
export function listingClaims(passage: TextPassage | CodePassage): DeclarationDraft[] {
  if (LISTS_CALLS.test(titlesAbove(passage))) return [];
  const owner = CLASS_LISTING.exec(passage.text)?.[1];
  const entries = [...passage.text.matchAll(owner ? PUBLIC_MEMBER : DESCRIBED_LINE)];
  return entries.flatMap(({ 0: source, 1: code = '', 2: indent, index }) => {
    const declaration = listedFunction(code);
    // Only a code block keeps its indentation.
    if (!declaration || (passage.kind === 'code' && indent === '')) return [];
    const line = lastLineOf({ line: passage.line, text: passage.text.slice(0, index + 1) });
    return draftFromText(ownedBy(owner, declaration), { ...passage, line }, source);
  });
}

function ownedBy(owner: string | undefined, declaration: Declaration): Declaration {
  return owner && declaration.ownerless ? { ...declaration, owner, ownerless: undefined } : declaration;
}

/** "`slugify(text)`: makes a slug". */
function leadingClaims(passage: TextPassage): DeclarationDraft[] {
  const [, quoted, bare, rest = ''] = LEADING_CODE.exec(passage.text) ?? [];
  const declaration = inlineDeclaration(quoted ?? bare ?? '');
  if (!declaration || GIVES_WAY.test(rest)) return [];
  const title = `${passage.section.at(-1) ?? ''} ${passage.kind === 'item' ? passage.leadIn.slice(-80) : ''}`;
  const isAboutCode = passage.file !== undefined || NAMES_CODE.test(title) || ownerIn(passage) !== undefined;
  if (declaration.kind === 'constant' && (!declaration.value || !isAboutCode || NAMES_ENVIRONMENT.test(title)))
    return [];
  // "`CACHE=false` → every call is slow" is a condition.
  if (declaration.kind === 'constant' && /^\s*(?:→|->|=>)|^\s?\p{L}/u.test(rest)) return [];
  // Only a declaration gives the type of its result.
  const isTyped = declaration.kind === 'function' && declaration.type !== undefined;
  return defines(passage, rest, isAboutCode || isTyped) ? draftFromText(declaration, passage, passage.text) : [];
}

/** Whether the words after the code describe it, and do not just go on to the next step of a flow. */
function defines({ kind, number }: TextPassage, rest: string, isAboutCode: boolean): boolean {
  const numbered = number !== undefined;
  if (kind === 'heading') return true;
  if (!isAboutCode) return !numbered && SEPARATOR.test(rest);
  return SEPARATOR.test(rest) || (!numbered && DESCRIBES.test(rest));
}

/** "The function `slugify(text)` ...", or in a file's section "`slugify(text)` returns ...". */
function sentenceClaims(passage: TextPassage): DeclarationDraft[] {
  const { text, file } = passage;
  let [line, counted, hasClaimed] = [passage.line, 0, false];
  return [...text.matchAll(CODE_SPAN)].flatMap(({ 0: span, 1: quoted, index }) => {
    const code = quoted ?? span.replace(/\\(?=[*_])/g, '');
    const before =
      text
        .slice(Math.max(0, index - 60), index)
        .split(SENTENCE_END)
        .at(-1)
        ?.replace(/(?<=^|\s)[*_]+$/, '') ?? '';
    const after = text.slice(index + span.length, index + span.length + 40).replace(/^[*_]+/, '');
    const noun = NOUN_BEFORE.exec(before)?.[1] ?? NOUN_AFTER.exec(after)?.[1];
    const declaration = declarationCalled(noun, code);
    if (!declaration) return [];
    const introduction = INTRODUCES.exec(before);
    const isNext = hasClaimed && ENUMERATES.test(before) && after.startsWith(', ');
    const isIntroduced = (introduction !== null || isNext) && !USES.test(before);
    // Without backticks, a word and a remark in brackets look like a signature.
    const isSetApart = isIntroduced || noun || SPELT_AS_CODE.test(code) || text[index - 1] === '*';
    if (!quoted && (!isSetApart || TITLES_CALLS.test(titlesAbove(passage)))) return [];
    const isRevision = BECOMES.test(before) && revises(declaration, text.slice(Math.max(0, index - 200), index));
    const isNamedAsCode = file !== undefined || noun !== undefined;
    if (!isRevision && !isIntroduced && !specifies(declaration, before, after, isNamedAsCode)) return [];
    line += text.slice(counted, index).split('\n').length - 1;
    [counted, hasClaimed] = [index, true];
    return draftFromText(ownedBy(introduction?.[1], declaration), { ...passage, line }, text.slice(0, MAX_SOURCE)).map(
      (draft) => ({
        ...draft,
        isProse: true,
        isRevision: isRevision || undefined,
      }),
    );
  });
}

/** The function or type that a piece of code in a sentence names. `noun` is what the sentence calls it. */
function declarationCalled(noun: string | undefined, code: string): Declaration | undefined {
  const isType = /^(?:class|interface|struct|enum|클래스)/.test(noun ?? '') && /^\w+$/.test(code);
  const declaration = inlineDeclaration(isType ? `class ${code}` : code);
  return !declaration || declaration.kind === 'constant' || BUILT_IN.test(declaration.name) ? undefined : declaration;
}

/** Whether the words around a piece of code describe it or add it. */
function specifies(declaration: Declaration, before: string, after: string, isNamedAsCode: boolean): boolean {
  if (USES.test(before)) return false;
  if (IS_NEW.test(after)) return true;
  const hasParameters = declaration.kind === 'function' && (declaration.parameters?.length ?? 0) > 0;
  if (!isNamedAsCode && !hasParameters) return false;
  return VERB.test(after) || MAKES.test(before) || (GAINS.test(before) && !CALLBACK.test(declaration.name));
}

/** Whether the words that lead up to a signature name the same function, and not a call of it. */
function revises({ name }: Declaration, before: string): boolean {
  const sentence = before.split(SENTENCE_END).at(-1) ?? '';
  const earlier = Array.from(sentence.matchAll(/`([^`]+)`/g), ([, code = '']) => inlineDeclaration(code)?.name ?? code);
  return earlier.includes(name) && !CALLS.test(sentence);
}

/** The type that the label or heading above a passage is about. */
export function ownerIn({ section, leadIn }: Setting): string | undefined {
  const nameIn = (title = '') => TYPE_TITLE.exec(title.slice(0, 200))?.[1] ?? '';
  const isType = (name: string) => name !== '' && !ORDINARY_TITLE.test(name) && !LISTS_MEMBERS.test(name);
  const labelled = /^[*`]/.test(leadIn) ? nameIn(leadIn) : '';
  if (isType(labelled)) return labelled;
  if (ORDINARY_TITLE.test(labelled)) return undefined;
  const [heading = '', outer = ''] = section.slice(1).reverse().slice(0, 2).map(nameIn);
  return [LISTS_MEMBERS.test(heading) ? outer : heading].find(isType);
}

/** `source` is the item or row that says it, whose other words may take it back. */
export function draftFromText(declaration: Declaration, setting: Setting, source: string): DeclarationDraft[] {
  const { line, section, file = '' } = setting;
  const cues = cuesIn(source);
  // `client.send(x)` is a call on a value. `Client.send(x)` declares a member.
  const isCall = /^[^A-Z]/.test(declaration.owner ?? '') || GLOBAL.test(declaration.owner ?? declaration.name);
  if (isCall || namesTest(file) || file.endsWith('.sql')) return [];
  const [language, unread] = [languageOf(file)?.id, unreadLanguageOf(file)];
  const draft: DeclarationDraft = {
    kind: declaration.kind,
    from: 'text',
    name: qualifiedName(declaration),
    line,
    section,
    file: language || unread ? file : undefined,
    // A sentence that leads up to a list may only compare it with a file.
    isFileCarried: hasCarriedFile({ ...setting, leadIn: '' }, source) || undefined,
    isBareName: isBare(declaration) || undefined,
    removed: setting.removed || marksRemoval(source, cues) || undefined,
    language,
    unread,
    declaration,
    source,
    leftOut: retractionIn(cues),
    covers: [{ line, text: spellingOf(declaration) }],
  };
  // `Link()` may be how a class is called.
  const asType =
    declaration.kind === 'function' && /^[A-Z]\w*$/.test(draft.name) && inlineDeclaration(`class ${draft.name}`);
  return [asType ? { ...draft, otherwise: { kind: 'type', name: draft.name, declaration: asType } } : draft];
}

/** The parts of a declaration that are compared with the code. */
function spellingOf(declaration: Declaration): string {
  if (declaration.kind === 'type') return '';
  const details = declaration.kind === 'function' ? (declaration.parameters ?? []) : [{ name: declaration.value }];
  return [declaration.type, ...details.flatMap(Object.values)].join(' ');
}
