import { namesTest } from '../../project/file-roles.ts';
import type { Reason } from '../left-out.ts';
import type { TextBlock } from '../markdown/block.ts';
import type { Content } from '../markdown/ignore-marks.ts';
import { baseName, endsWithPath, findPaths, isDataFile } from '../paths.ts';
import { oneOf } from '../word-lists.ts';
import { type Cue, cuesIn, hasAny, isAboutThePast, marksRemoval } from './cues.ts';
import { requirementTitleIn } from './requirement-titles.ts';

/** What a heading, or a label such as "**Before:**" or "File: `a.ts`", says about the blocks under it. */
export interface Framing {
  aside?: Reason;
  file?: string;
  /** A task named the file. */
  isOfTask?: boolean;
  removed?: boolean;
  /** It shows the new state or the chosen option, even among old code or rejected ones. */
  resumes?: Reason;
}

/** By their letters or numbers, the options that have a title of their own, and those that the design decides for. */
interface Options {
  titled: Set<string>;
  chosen: Set<string>;
}

/** What the rest of the design tells about a heading or label. */
export interface Surroundings {
  /** The design's topic, and what is named under the heading or label. */
  names(): string[];
  options: Options;
  /** The numbers of the phases that some sentence puts off. */
  laterPhases: Set<string>;
}

const ASIDE_CUES = ['later', 'rejected', 'tests', 'usage', 'background', 'foreign'] as const;
const ENDS_IN_COLON = /[:：]\**$/;
const FILE_WORD = oneOf(`
  (?:new |target |source )?(?:file|path|location|module)(?: ?(?:name|path))?
  (?:신규 |대상 |수정 |구현 )?(?:파일|위치|경로)명?(?: 경로| 위치)?, 文件, 位置, ファイル`);
const FILE_LABEL = new RegExp(String.raw`^[\s*_]*${FILE_WORD}[\s*_]*[:：]`, 'i');
const OPTION = /(?:option|alternative|approach|옵션|방안|대안|方案) ?([a-e1-5])\b|\b([a-e1-5]) ?안/i;
const DECIDES =
  /\b(?:selected|chosen?|choose|decision|decided|adopt(?:ed)?|go with|recommended)\b|선택|채택|결정|采用|选择/i;
const DECLINES = /\b(?:not|rejected|alternative)\b|대안|[미불비]채택|[미비]선택|않/i;
/** "**Cart** — " and "**Cart** (", before the file of `Cart`. */
const NAME_BEFORE = /^[\d. ]*\*\*(\w{1,60})\*\* ?[—–(:-] ?`?$/;
const COMPARES = /\b(?:like|as in|see|from|similar|same|reus(?:e|ing))\b|동일|참고|참조|패턴|처럼|재사용|から|参考/i;
/** OpenSpec's titles for what no longer holds under its old name. */
const WITHDRAWN = /^(?:REMOVED|RENAMED) Requirements$/;
/** Sentences that lead up to code which is not the project's. */
const WAS_TRIED = /\bwe (?:\w+ )?(?:tried|considered|prototyped)\b/i;
const IS_SO_NOW = /\b(?:(?:is|are) currently|currently (?:looks|reads|has|uses))\b.*:$/i;
const WILL_CHANGE = /\b(?:new|will|should|must|instead|(?:chang|updat|replac|add|creat)\w*)\b/i;
const SHOWS_USE = /\bin (?:their|your) own\b|\b(?:used|called|use it|call it) (?:like (?:this|so)|as follows)\b/i;
const IS_FOR_LATER = /^\W*(?:in (?:a|the) )?(?:future|later)\b.*\b(?:will|would)\b/i;
const TAKES_OUT = /^\W*(?:delete|remove) (?:these|this|the following)\b(?!.*\b(?:and|then|with)\b).*:\W*$/i;
const IN_TEST_MODULE = /\bmod tests\b|\btests`? mod(?:ule)?\b/;
const PUT_OFF = oneOf('deferred, postponed, out of scope, left for later, not part of this');
const PUTS_OFF_PHASE = new RegExp(
  String.raw`\bphase ?(\d+)\**(?: \([^()]*\))?(?: (?:is|will be|has been) ${PUT_OFF}|[은는] (?:추후|향후|후속|보류))`,
  'gi',
);
const PHASE_TITLE = /^\P{L}*phase ?(\d+)\b(?![.-]\d)/iu;
/** Between the code as it is and the code as it will be. */
const REPLACES_ABOVE =
  /^\W*(?:(?:(?:and )?(?:replace|change)(?: it| this)? )?(?:with|to)|becomes|(?:修?改|替换)[为成])\W*[:：]\W*$/i;
const WRITES_TESTS = /^\W*step \d+\W+(?:(?:write|add)(?: [\w-]+){0,3} (?:tests?|RED)\b(?! and)|编?写\S{0,4}测试)/i;
/** "In `a.ts`, replace the helper." */
const OPENS_WITH_PLACE = /^In `([^`]+)`,/;
/** "Add to `Cart`:" */
const ENDS_WITH_TYPE = /\b(?:to|in|on) `([A-Z]\w+)`:\**$/;
/** "Step 3:", in any language. */
const STEP = /^\W*step [\w.]+\W|^\*\*\p{L}{2,8} ?\d[\w.]*[:：]/iu;
/** Between a step's number and the file that it is about stands one verb at most. */
const STEP_ON = /^\P{L}*(?:\p{L}+\P{L}*)?$/u;
const CLOSING_REMARK = /\([^()]*\)[\s*:：]*$/;
const MAX_LABEL = 80;

function proseLinesOf(blocks: Content[]): string[] {
  return blocks.flatMap((block) => (block.kind === 'table' || block.kind === 'code' ? [] : block.text.split('\n')));
}

export function laterPhasesIn(blocks: Content[]): Set<string> {
  const matches = proseLinesOf(blocks).flatMap((line) => [...line.matchAll(PUTS_OFF_PHASE)]);
  return new Set(matches.map(([, number = '']) => number));
}

/** A code block before a bare "with:" or "to:" is the code that goes. */
export function isReplacedBelow(next: Content | undefined): boolean {
  return next?.kind === 'paragraph' && REPLACES_ABOVE.test(next.text);
}

/** The code under "Step 1: Write the failing test" is test code, its helpers too. */
export function writesTests({ text }: TextBlock): boolean {
  return WRITES_TESTS.test(text) && findPaths(text).every(({ path }) => namesTest(path));
}

export function optionsIn(blocks: Content[]): Options {
  const mentions = proseLinesOf(blocks).filter((line) => OPTION.test(line));
  const among = (some: string[]) => new Set(some.flatMap((line) => optionIn(line) ?? []));
  return {
    titled: among(mentions.filter((line) => cuesIn(line).has('option'))),
    chosen: among(mentions.filter((line) => DECIDES.test(line) && !DECLINES.test(line))),
  };
}

function optionIn(text: string): string | undefined {
  const [, after, before] = OPTION.exec(text) ?? [];
  return (after ?? before)?.toLowerCase();
}

function cuesOfTitle(text: string, { names, options }: Surroundings): Set<Cue> {
  const cues = cuesIn(text, names);
  // A design that describes only one option, as in "Modules (option C)", has taken it.
  const isTaken = cues.has('option') && (options.titled.size < 2 || options.chosen.has(optionIn(text) ?? ''));
  return isTaken && !DECLINES.test(text) ? cues.add('chosen') : cues;
}

export function framingOfHeading(text: string, outer: Framing, around: Surroundings): Framing {
  if (WITHDRAWN.test(text)) return { aside: outer.aside ?? 'retired' };
  // "Scenario: Usage" is about the feature, and only a remark such as "(future)" about the requirement.
  if (requirementTitleIn(text)) {
    const isPutOff = cuesOfRemark(text).has('later');
    return { aside: outer.aside ?? (isPutOff ? 'later' : undefined) };
  }
  if (around.laterPhases.has(PHASE_TITLE.exec(text)?.[1] ?? '')) return { aside: outer.aside ?? 'later' };
  const cues = cuesOfTitle(text, around);
  const [first, second] = findPaths(text);
  return {
    aside: asideUnder({ aside: asideOf(cues) ?? asideOfRemark(text), resumes: resumedBy(cues) }, outer),
    file: second ? undefined : (first?.path ?? outer.file),
    removed: outer.removed || listsRemovals(text, cues, around),
  };
}

/** A label's file holds until another is named. The rest holds for the list, table or code block after it. */
export function framingOfParagraph(text: string, previous: Framing, around: Surroundings): Framing {
  const lines = text.split('\n');
  const file = lines.map((line) => fileLabelled(line, true)).findLast(Boolean) ?? fileStillMeant(text, previous);
  if (!file && namesTest(OPENS_WITH_PLACE.exec(text)?.[1] ?? '')) return { aside: 'tests' };
  const last =
    lines
      .at(-1)
      ?.split(/(?<=\p{L}{2})\.\s/u)
      .at(-1) ?? '';
  const isWholeLabel = ENDS_IN_COLON.test(last) || (last.length <= MAX_LABEL && !/[:：,]|\.$/.test(last));
  if (isWholeLabel) {
    const cues = cuesOfTitle(last, around);
    const removed = listsRemovals(last, cues, around) || undefined;
    return {
      file,
      aside: asideOf(cues) ?? asideOfRemark(last) ?? (removed ? undefined : asideOfSentence(last)),
      resumes: resumedBy(cues),
      removed,
    };
  }
  // "**Current**: it scans twice" introduces the code below it. "**Example**: `a`" is complete.
  const opening = /^[^:：]{1,30}(?=[:：])/.exec(last)?.[0] ?? '';
  const aside = asideOf(cuesOfTitle(opening, around));
  return { file, aside: aside === 'old' || aside === 'rejected' ? aside : undefined };
}

export function framingOfItem({ text, task, depth, continues }: TextBlock, previous: Framing): Framing {
  const labelled = fileLabelled(text.split('\n').at(-1) ?? '', false);
  if (labelled) return { ...previous, file: labelled, isOfTask: task !== undefined };
  // A plan's step that names other files ends the one before, colon or not.
  const named = STEP.test(text) ? findPaths(text.split('\n', 1)[0] ?? '').filter(({ path }) => !isDataFile(path)) : [];
  const [only, other] = named;
  if (only && !named.some(({ path }) => endsWithPath(previous.file ?? '', path))) {
    const before = text.slice(0, only.start).replace(STEP, '');
    const isAbout = !other && STEP_ON.test(before) && !COMPARES.test(before);
    return { ...previous, file: isAbout ? only.path : undefined, isOfTask: false };
  }
  // What one task says of a file does not hold for the next.
  const hasEnded = previous.isOfTask && !continues && (depth === 1 || findPaths(text).length > 0);
  return hasEnded ? { ...previous, file: undefined } : previous;
}

/** A label that names other files, or another type than the file's, ends the one before it. */
function fileStillMeant(text: string, { file, isOfTask }: Framing): string | undefined {
  const sources = findPaths(text).filter(({ path }) => !isDataFile(path));
  const opensWithOne = sources[0] !== undefined && !/\p{L}/u.test(text.slice(0, sources[0].start));
  const named = ENDS_IN_COLON.test(text) || opensWithOne ? sources : [];
  const isOther = named.length > 0 && !COMPARES.test(text) && named.every(({ path }) => path !== file);
  const type = ENDS_WITH_TYPE.exec(text)?.[1];
  const isOtherType = type !== undefined && !isOwnName(type, file ?? '');
  return isOfTask || isOther || isOtherType ? undefined : file;
}

/** "Delete the following files:" as an item, with the list under it. */
export function leadsToRemovals({ text }: TextBlock, around: Surroundings): boolean {
  const cues = cuesIn(ENDS_IN_COLON.test(text) ? text : '', around.names);
  return cues.has('removals') && !cues.has('changed');
}

function cuesOfRemark(title: string): Set<Cue> {
  return cuesIn(CLOSING_REMARK.exec(title)?.[0] ?? '');
}

/** "Offline page (optional)" need not be built. A bare "Optional" may list parameters, which must be. */
function asideOfRemark(title: string): Reason | undefined {
  return cuesOfRemark(title).has('optional') ? 'optional' : undefined;
}

function asideOfSentence(leadIn: string): Reason | undefined {
  if (WAS_TRIED.test(leadIn)) return 'rejected';
  if (IN_TEST_MODULE.test(leadIn) && !/\b(?:above|before|outside)\b|前/.test(leadIn)) return 'tests';
  if (IS_FOR_LATER.test(leadIn)) return 'later';
  if (TAKES_OUT.test(leadIn)) return 'retired';
  if (IS_SO_NOW.test(leadIn) && !WILL_CHANGE.test(leadIn)) return 'old';
  return SHOWS_USE.test(leadIn) ? 'usage' : undefined;
}

function resumedBy(cues: Set<Cue>): Reason | undefined {
  if (cues.has('chosen')) return 'rejected';
  return cues.has('fresh') ? 'old' : undefined;
}

/** The role that holds under a heading or label, given the one around it. */
export function asideUnder(inner: Framing, outer: Framing): Reason | undefined {
  return (inner.resumes === outer.aside ? undefined : outer.aside) ?? inner.aside;
}

function asideOf(cues: Set<Cue>): Reason | undefined {
  if (cues.has('option') && !cues.has('chosen')) return 'rejected';
  if (isAboutThePast(cues) && !hasAny(cues, 'fresh', 'changed')) return 'old';
  return cues.has('agenda') ? 'later' : ASIDE_CUES.find((cue) => cues.has(cue));
}

/** "Files to delete", or "`a.ts` (delete)". A bare "Delete" may be the feature's own operation. */
function listsRemovals(text: string, cues: Set<Cue>, { names }: Surroundings): boolean {
  if (cues.has('removals')) return !cues.has('changed');
  if (!marksRemoval(text, cues)) return false;
  if (findPaths(text).length > 0) return true;
  // Above `removeTag`, "Remove `Tag`" is an operation too.
  return text.includes('`') && !names().some((name) => /delet|remov/i.test(name));
}

/** The file in "**File**: `a.ts`", "Add to `a.ts`:" or, as a paragraph, "**`a.ts`** (new)". */
function fileLabelled(line: string, mayStandAlone: boolean): string | undefined {
  const [mention, other] = findPaths(line);
  if (!mention || other || isDataFile(mention.path)) return undefined;
  const before = line.slice(0, mention.start);
  const opens = !/\p{L}/u.test(before) || isOwnName(NAME_BEFORE.exec(before)?.[1], mention.path);
  const standsAlone = opens && !/^[`*\s]*\p{L}/u.test(line.slice(mention.end));
  const leadsIn = ENDS_IN_COLON.test(line) && !COMPARES.test(line);
  return FILE_LABEL.test(line) || leadsIn || (standsAlone && mayStandAlone) ? mention.path : undefined;
}

function isOwnName(name: string | undefined, path: string): boolean {
  return name !== undefined && baseName(path).replace(/[-_]/g, '').toLowerCase().startsWith(`${name.toLowerCase()}.`);
}
