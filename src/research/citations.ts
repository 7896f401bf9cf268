import { posix } from 'node:path';
import { clipLine, linesOf } from '../tools/clip.ts';
import { type OpenFiles, unlessRefused } from '../tools/open-files.ts';
import { namesIn } from './keywords.ts';
import { headersIn } from './passage.ts';

const PLACE = /(?::|#L)(\d{1,9})(?:[-–]L?(\d{1,9}))?(?::\d{1,4})?(?![\w])/g;
const MAX_PATH_CHARS = 400;
const MAX_QUOTE_CHARS = 160;
/** A name may be this many lines away from the line that is cited for it. */
const SLACK_LINES = 2;
const FILE_NAME =
  /\.(?:[cm]?[jt]sx?|py|go|rs|java|kts?|cs|php|rb|swift|dart|[ch](?:pp)?|cc|sh|sql|vue|svelte|md|json|ya?ml|toml|xml|html|css|txt)$/i;
export const DROPPED = '[wrong citation removed]';

export interface Citation {
  file: string;
  line: number;
  text: string;
}

export interface CheckedText {
  /** The text with each citation's path in full, and the wrong citations removed. */
  text: string;
  citations: Citation[];
  /** Why each citation was removed. Never written as `file:line`, a form that we keep for checked citations. */
  problems: string[];
  /** Every path that was looked up. */
  paths: string[];
}

/** Checks each `file:line` in a text. Of several files with one name, the one that the model has `seen` is meant. */
export function checkCitations(text: string, files: OpenFiles, seen: readonly string[]): CheckedText {
  const checked: CheckedText = { text: '', citations: [], problems: [], paths: [] };
  const known = [...new Set([...seen, ...(unlessRefused(() => files.under()) ?? [])])];
  let position = 0;
  for (const { 0: place, 1: from, 2: to, index } of text.matchAll(PLACE)) {
    const before = text.slice(Math.max(position, index - MAX_PATH_CHARS), index);
    const cited = citedPath(before, { files, known, seen });
    if (!cited) continue;
    const [first, last] = [Number(from), Number(to ?? from)];
    const sentence = lineAround(text, index).replaceAll(cited.written, ' ');
    const verdict = cited.problem ?? checkLines(files, cited.path, { first, last }, sentence);
    checked.paths.push(cited.path);
    checked.text += text.slice(position, index - cited.written.length);
    position = index + place.length;
    if (typeof verdict === 'string') {
      checked.text += DROPPED;
      checked.problems.push(`The model cited line ${first} of ${cited.path}, but ${verdict}.`);
    } else {
      checked.text += `${cited.path}:${first}${last > first ? `-${last}` : ''}`;
      checked.citations.push(verdict);
    }
  }
  checked.text += text.slice(position);
  return checked;
}

function lineAround(text: string, index: number): string {
  const before = text
    .slice(Math.max(0, index - MAX_PATH_CHARS), index)
    .split('\n')
    .at(-1);
  return `${before}${text.slice(index, index + MAX_PATH_CHARS).split('\n')[0]}`;
}

/** The file that the end of `before` names. Undefined when that is no path, as in a time or a host and its port. */
function citedPath(
  before: string,
  { files, known, seen }: { files: OpenFiles; known: string[]; seen: readonly string[] },
): { written: string; path: string; problem?: string } | undefined {
  const word = before.split(/[\s`'"*<>,;|]/).at(-1) ?? '';
  if (word.includes('://')) return undefined;
  const written = word.replace(/^.*\]\(|^[([]+/, '');
  // A path may hold spaces and brackets, so the longest known one wins over the last word.
  const endsWith = (path: string) => before.endsWith(path) && !/[\w./\\-]/.test(before.at(-path.length - 1) ?? '');
  const [whole] = known.filter(endsWith).sort((a, b) => b.length - a.length);
  if (whole) return { written: whole, path: whole };
  if (!written) return undefined;
  const path = posix.normalize(written.replaceAll('\\', '/'));
  if (unlessRefused(() => files.read(path)) !== undefined) return { written, path: files.nameOf(path) };
  const ending = known.filter((each) => each.endsWith(`/${path}`));
  const [only, ...others] = ending.length > 1 ? ending.filter((each) => seen.includes(each)) : ending;
  if (only && others.length === 0) return { written, path: only };
  if (ending.length > 1) return { written, path, problem: `${ending.length} files have that name` };
  const extension = posix.extname(path);
  const isFileName =
    FILE_NAME.test(path) ||
    (/^\.[a-z]/i.test(extension) && (path.includes('/') || known.some((each) => each.endsWith(extension))));
  return isFileName || /^\.\w/.test(posix.basename(path)) ? { written, path } : undefined;
}

/** The citation with its line from the disk, or what is wrong with it. */
function checkLines(
  files: OpenFiles,
  file: string,
  { first, last }: { first: number; last: number },
  sentence: string,
): Citation | string {
  const text = unlessRefused(() => files.read(file));
  if (text === undefined) return 'no such file is open to it';
  const lines = linesOf(text);
  if (first < 1 || last < first || last > lines.length) return `that file has lines 1 to ${lines.length} only`;
  const headers = (headersIn(file, lines)[first - 1] ?? []).map((index) => lines[index]);
  const around = [...headers, ...lines.slice(Math.max(0, first - 1 - SLACK_LINES), last + SLACK_LINES)].join('\n');
  const names = namesIn(sentence).filter((name) => text.includes(name));
  if (names.length > 0 && !names.some((name) => around.includes(name))) return `${names[0]} is elsewhere in that file`;
  const offset = lines.slice(first - 1, last).findIndex((line) => line.trim());
  return offset < 0 ? 'that line is empty' : citationOf(file, first + offset, lines[first + offset - 1] ?? '');
}

export function citationOf(file: string, line: number, text: string): Citation {
  return { file, line, text: clipLine(text.trim(), MAX_QUOTE_CHARS) };
}
