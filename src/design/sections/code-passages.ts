import { languageOf, languageOfTag } from '../../code/languages/index.ts';
import { namesTest } from '../../project/file-roles.ts';
import { type LeftOut, leftOutAt } from '../left-out.ts';
import { baseName, extensionOf, findPaths, isDataFile } from '../paths.ts';
import { oneOf } from '../word-lists.ts';
import { marksRemoval } from './cues.ts';
import { hiddenLines } from './old-code.ts';
import type { CodePassage, Setting } from './passage.ts';

const COMMENT = /^\s*(?:\/\/+|#+(?!\w|\[)|--|\/\*+|<!--|<%#|\{\/\*)(.*)$/;
/** What may stand before the path in a comment that names a file: rules, a number, "File:", "New:". */
const BEFORE_PATH = /^[\s=─━*`\d.)\p{So}-]*(?:\[[^\]]*\]|[\p{L} ]{1,14}:|[Ii]n )?[\s`]*(?:\.{1,2}\/)*$/u;

const OPENS_TEST = oneOf(String.raw`
  (?:await )?(?:describe|it|test)(?:\.\w+)?\s*\(\s*['"\x60], (?:async )?def test_(?!connect), @\w*Test\b
  #\[(?:tokio::)?test\], #\[cfg\(test\)\], func Test[A-Z], RSpec\., \[(?:Fact|Test)\]`);
const TEST_CODE = new RegExp(String.raw`^[ \t]*${OPENS_TEST}`, 'm');
const PREAMBLE = /^\s*(?:$|import |from |package |@)/;

/** The text of a line that is a comment. */
export function commentOf(line: string): string | undefined {
  return COMMENT.exec(line)?.[1];
}

/** The file that a comment on a line of its own puts the code below it in. */
export function fileNamedBy(line: string): string | undefined {
  const comment = /^\s{2}/.test(line) ? '' : (commentOf(line) ?? '');
  const [mention] = findPaths(comment);
  if (!mention || !BEFORE_PATH.test(comment.slice(0, mention.start))) return undefined;
  const isCited =
    /^\s*(?:see|from|like|ref|source|usage|run|참고|참조)\b/i.test(comment) ||
    /^\S* ?(?:or |참고|참조|패턴|[와과] 동일|から|の.*移植)/.test(comment.slice(mention.end));
  return isCited ? undefined : mention.path;
}

/** Whether a passage has a file that neither its first line nor its lead-in names, and that is not all of its heading. */
export function hasCarriedFile({ file, leadIn, section }: Setting, text: string): boolean {
  if (file === undefined) return false;
  const heading = section.at(-1) ?? '';
  const isTitle = !/\p{L}/u.test(heading.replace(file, '').replace(/\([^()]*\)\s*$/, ''));
  return !isTitle && ![text.split('\n', 1)[0], leadIn].some((each) => each?.includes(baseName(file)));
}

/** Cuts a code block into one passage for each file that it shows, without its old code. */
export function codePassages(block: CodePassage): { passages: CodePassage[]; leftOut: LeftOut[] } {
  const written = block.text.split('\n');
  const isDiff = ['diff', 'patch'].includes(block.tag) || looksLikeDiff(block.tag, written);
  const shown = (isDiff ? written.map(afterDiff) : written).map((text, row, all) => ({
    text,
    comment: commentOf(text),
    namesFile: fileNamedBy(text) !== undefined && !isMidSentence(text, all[row - 1]),
  }));
  const hidden = hiddenLines(shown);
  const leftOut: LeftOut[] = [];
  for (const [index, reason] of hidden.entries()) {
    const open = reason && reason === hidden[index - 1] ? leftOut.at(-1) : undefined;
    if (open) open.endLine = block.line + index;
    else if (reason) leftOut.push(leftOutAt(block.line + index, reason));
  }
  const lines = shown.map(({ text, namesFile }, index) => (hidden[index] && !namesFile ? '' : text));
  const withUsages = shown.map(({ text }, index) => (hidden[index] === 'usage' ? text : lines[index]));
  const olds = isDiff ? written.map(beforeDiff) : undefined;
  const starts = shown.flatMap(({ namesFile }, index) => (index === 0 || namesFile ? [index] : []));
  const passages = starts.flatMap((start, position) => {
    const first = lines[start] ?? '';
    const commented = fileNamedBy(first);
    // Above a type, `// shelves/index.json` says where its data is kept.
    const named = commented && isDataFile(commented) && languageOfTag(block.tag) ? undefined : commented;
    const file = named ?? (fits(block.file, block.tag) ? block.file : undefined);
    const tag = ['diff', 'patch'].includes(block.tag) && file ? extensionOf(file) : block.tag;
    const text = lines.slice(start, starts[position + 1]).join('\n');
    const before = olds?.slice(start, starts[position + 1]).join('\n');
    const removed = block.removed || (named !== undefined && marksRemoval(first));
    const aside = block.aside ?? (isOnlyTests(text, file) ? 'tests' : undefined);
    const whole = withUsages.slice(start, starts[position + 1]).join('\n');
    const withUsage = whole === text ? undefined : whole;
    return whole.trim()
      ? [{ ...block, line: block.line + start, tag, text, withUsage, before, file, removed, aside }]
      : [];
  });
  return { passages, leftOut };
}

/** A long comment may happen to break its line before a path. */
function isMidSentence(line: string, above = ''): boolean {
  const [path] = findPaths(line);
  return /[\p{L},]$/u.test(commentOf(above)?.trimEnd() ?? '') && /^\S* \p{Ll}/u.test(line.slice(path?.end));
}

/** Where the first test of a piece of code starts, or -1. */
export function testsStartIn(code: string): number {
  return code.search(TEST_CODE);
}

function isOnlyTests(code: string, file: string | undefined): boolean {
  if (file && namesTest(file)) return true;
  const start = testsStartIn(code);
  const above = code.slice(0, start).split('\n');
  return start >= 0 && !file && above.every((line) => commentOf(line) !== undefined || PREAMBLE.test(line));
}

/** A Python block under the heading of a TypeScript file is not in that file. */
function fits(file: string | undefined, tag: string): boolean {
  const [ofBlock, ofFile] = [languageOfTag(tag), file && languageOf(file)];
  return !ofBlock || (!!ofFile && ofFile.family === ofBlock.family);
}

function looksLikeDiff(tag: string, lines: string[]): boolean {
  return languageOfTag(tag) !== undefined && lines.some((line) => /^\+(?:\s|[a-z])/.test(line));
}

function beforeDiff(line: string): string {
  return /^(?:\+|--- |@@|diff --git |index \w+\.\.)/.test(line) ? '' : line.replace(/^[- ]/, '');
}

function afterDiff(line: string): string {
  if (line.startsWith('+++ ')) return `// ${line.slice(4).replace(/^b\//, '')}`;
  return /^(?:-|@@|diff --git |index \w+\.\.)/.test(line) ? '' : line.replace(/^[+ ]/, '');
}
