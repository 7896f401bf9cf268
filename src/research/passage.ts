import { clipLine } from '../tools/clip.ts';

export const MAX_LINE_CHARS = 500;
const MAX_CONSTANTS = 4;
const MAX_HEADERS = 2;
const PROSE = /\.(?:md|mdx|markdown|txt|rst|adoc)$|^https?:/i;
const CONSTANT = /\b[A-Z][A-Z\d_]{3,60}\b|\bdefault[A-Z]\w{1,60}/g;

interface Line {
  /** The first line is number 1. */
  number: number;
  text: string;
}

/** Some lines of a file or a web page, in order. */
export interface Passage {
  path: string;
  lines: Line[];
}

export const isProse = (path: string) => PROSE.test(path);
export const indentOf = (line: string) => line.length - line.trimStart().length;
export const isBlank = (line: string | undefined) => !line?.trim();
export const isHeading = (line: string) => /^#{1,6} /.test(line);
export const linesFrom = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, offset) => first + offset);

/** For each line, the indexes of its headers: in prose its headings and table head, in code the less indented lines above. */
export function headersIn(path: string, lines: readonly string[]): number[][] {
  if (isProse(path)) return headingsIn(lines);
  let open: { index: number; indent: number }[] = [];
  return lines.map((line, index) => {
    const indent = indentOf(line);
    const outer = open.filter((header) => header.indent < indent);
    if (/^\s*[\p{L}_$"']/u.test(line)) open = [...outer, { index, indent }];
    return outer.slice(0, MAX_HEADERS).map((header) => header.index);
  });
}

function headingsIn(lines: readonly string[]): number[][] {
  let open: { index: number; depth: number }[] = [];
  let tableHead: number[] = [];
  return lines.map((line, index) => {
    if (!line.startsWith('|')) tableHead = [];
    else if (tableHead.length === 0) tableHead = [index];
    if (!isHeading(line)) return [...open.slice(-MAX_HEADERS).map((heading) => heading.index), ...tableHead];
    const depth = line.indexOf(' ');
    // The title says no more than the path.
    open = [...open.filter((heading) => heading.depth > 1 && heading.depth < depth), { index, depth }];
    return open.slice(-MAX_HEADERS, -1).map((heading) => heading.index);
  });
}

/** Some lines of a file, with the definitions of the constants that they name. */
export function passageAt(
  path: string,
  lines: readonly string[],
  shown: readonly number[],
  withConstants: boolean,
): Passage {
  return {
    path,
    lines: [...new Set([...shown, ...(withConstants && !isProse(path) ? constantsOf(lines, shown) : [])])]
      .filter((index) => !isBlank(lines[index]))
      .sort((a, b) => a - b)
      .map((index) => ({ number: index + 1, text: clipLine((lines[index] ?? '').trimEnd(), MAX_LINE_CHARS) })),
  };
}

function constantsOf(lines: readonly string[], block: readonly number[]): number[] {
  const named = block.flatMap((index) => lines[index]?.match(CONSTANT) ?? []);
  return [...new Set(named)].slice(0, MAX_CONSTANTS).flatMap((name) => {
    const assigned = new RegExp(`^[\\w \\t#]{0,60}\\b${name}\\b[^=()]{0,40}=(?!=)`);
    const index = lines.findIndex((line) => assigned.test(line));
    return index < 0 ? [] : [index];
  });
}

/** One passage for each file, in the order in which the files first come. */
export function mergePassages(passages: readonly Passage[]): Passage[] {
  const byPath = new Map<string, Map<number, Line>>();
  for (const { path, lines } of passages) {
    const known = byPath.get(path) ?? new Map<number, Line>();
    for (const line of lines) known.set(line.number, line);
    byPath.set(path, known);
  }
  return [...byPath].map(([path, lines]) => ({ path, lines: [...lines.values()].sort((a, b) => a.number - b.number) }));
}

/**
 * Passages as a model reads them. Line numbers let it cite, but a tiny model takes them for part of the text.
 * Without a closing tag, it also takes a passage for one of the file before.
 */
export function showPassages(passages: readonly Passage[], { numbered }: { numbered: boolean }): string {
  const show = ({ number, text }: Line) => (numbered ? `${number}| ${text}` : text);
  return passages.map(({ path, lines }) => `<file path="${path}">\n${lines.map(show).join('\n')}\n</file>`).join('\n');
}
