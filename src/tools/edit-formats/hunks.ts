// Diffs and search-and-replace blocks as models write them: with wrong counts, or no headers or line numbers at all.

export interface Hunk {
  /** The file, if the text names it. */
  path?: string;
  /** The lines that give way. With none, `next` is added. */
  old: string[];
  next: string[];
  /** Where it says that it starts, from 1. */
  line?: number;
  /** The line that opens the block which it is in, or the start of that line. */
  heading?: string;
  /** It says that it makes its file. */
  isNew?: boolean;
  /** The words between it and the block before, which may name its file. */
  lead?: string;
}

const SEARCH = /^\s*(?:<{5,9}|-{5,9}) ?(?:SEARCH|ORIGINAL)\W*$/;
const DIVIDER = /^\s*={5,9}\s*$/;
const REPLACE = /^\s*(?:>{5,9}|\+{5,9}) ?(?:REPLACE|UPDATED)\W*$/;
const PATH_LINE = /^\W*?(?:file(?:name)?: )?[`*]*([\w@.][^\s`*:]*\.\w+)[`*:]*\s*$/i;

const HUNK_START = /^@@(?: -(\d+)(,0)?)?/;
const HUNK_MARKS = /^@@(?:[-+,.\d ]*@@)?/;
const PATCHED_FILE = /^\*\*\* (?:Update|Add) File: (.+)/;
const DIFF_START = /^(?:diff --git |--- \S.*\n\+\+\+ \S|@@(?: |$)|\*\*\* (?:Begin Patch|Update File:|Add File:))/;
const MAKES_FILE = /^(?:--- \/dev\/null|\*\*\* Add File:)/;
/** Words after a diff, which no line of one starts like. */
const AFTERWORD = /\n\n[^-+ @\\\n].*(?:\n(?![-+@]).*)*$/;
const PREAMBLE = /^(?:diff --git |index \w+\.\.|(?:new|deleted) file mode |\*\*\* |\\ No newline)/;

export const hasSearchBlock = (text: string) => text.split('\n').some((line) => SEARCH.test(line));

/** Whether this is an edit rather than code. `tag` is the language of its fence. */
export function isEdit(text: string, tag = ''): boolean {
  if (/^(?:u?diff|patch)$/.test(tag) || DIFF_START.test(text.trimStart()) || hasSearchBlock(text)) return true;
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  return /^\+(?!\+)/.test(lines[0] ?? '') && lines.every((line) => /^[-+ ]/.test(line));
}

/** The diff in a reply that has no fence, without the words around it. */
export function bareDiffIn(text: string): string | undefined {
  const start = text.search(new RegExp(DIFF_START, 'm'));
  if (start >= 0) return text.slice(start).replace(AFTERWORD, '');
  return isEdit(text) ? text : undefined;
}

export function hunksIn(text: string): Hunk[] {
  const lines = text.split(/\r?\n/);
  return hasSearchBlock(text) ? searchBlocks(lines) : diffHunks(lines);
}

/** A block that is not closed was cut off, and is left out. */
function searchBlocks(lines: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let lead: string[] = [];
  let open: { hunk: Hunk; side: 'old' | 'next' } | undefined;
  for (const line of lines) {
    if (!open) {
      if (SEARCH.test(line)) open = { hunk: blockUnder(lead), side: 'old' };
      else lead.push(line);
    } else if (open.side === 'old' && DIVIDER.test(line)) open.side = 'next';
    else if (open.side === 'next' && REPLACE.test(line)) {
      hunks.push(open.hunk);
      [open, lead] = [undefined, []];
    } else open.hunk[open.side].push(line);
  }
  return hunks;
}

function blockUnder(lead: string[]): Hunk {
  const path = lead.flatMap((line) => PATH_LINE.exec(line)?.[1] ?? []).at(-1);
  return { path, lead: lead.join('\n'), old: [], next: [] };
}

function diffHunks(all: string[]): Hunk[] {
  const lines = all.slice(0, all.findLastIndex((line) => line !== '') + 1);
  const hunks: Hunk[] = [{ old: [], next: [] }];
  for (const [index, line] of lines.entries()) {
    const hunk = hunks.at(-1) as Hunk;
    const path = fileNamedAt(lines, index);
    const start = HUNK_START.exec(line);
    if (path) hunks.push({ path, isNew: makesFile(lines, index), old: [], next: [] });
    else if (start) hunks.push({ ...hunk, line: firstLineOf(start), heading: headingOf(line), old: [], next: [] });
    else if (!PREAMBLE.test(line) && !isFileHeader(lines, index)) addLine(hunk, line);
  }
  return hunks.filter(({ old, next }) => old.length !== next.length || old.some((line, at) => line !== next[at]));
}

const isFileHeader = (lines: string[], index: number) =>
  Boolean(lines[index]?.startsWith('--- ') && lines[index + 1]?.startsWith('+++ '));

function fileNamedAt(lines: string[], index: number): string | undefined {
  if (!isFileHeader(lines, index - 1)) return PATCHED_FILE.exec(lines[index] ?? '')?.[1]?.trim();
  const [old, next] = [index - 1, index].map((at) => lines[at]?.replace(/^\S+ (?:[ab]\/)?|\t.*/g, '').trim());
  return next === '/dev/null' ? old : next;
}

const makesFile = (lines: string[], index: number) =>
  MAKES_FILE.test(lines[isFileHeader(lines, index - 1) ? index - 1 : index] ?? '');

const headingOf = (line: string) => line.replace(HUNK_MARKS, '').trim() || undefined;

/** With no old lines, a hunk gives the number of the line above it. */
function firstLineOf([, number, isEmpty]: RegExpExecArray): number | undefined {
  return number === undefined ? undefined : Number(number) + (isEmpty ? 1 : 0);
}

function addLine({ old, next }: Hunk, line: string): void {
  // Models leave out the space before a line that stays.
  const text = /^[-+ ]/.test(line) ? line.slice(1) : line;
  if (!line.startsWith('+')) old.push(text);
  if (!line.startsWith('-')) next.push(text);
}
