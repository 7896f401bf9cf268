import { wordsIn } from '../code/syntax/words.ts';
import { isImport } from './libraries.ts';
import { indentOf, isBlank, isHeading, isProse, MAX_LINE_CHARS } from './passage.ts';

const MIN_BLOCK_CHARS = 150;
const MAX_BLOCK_CHARS = 400;
const COMMENT_CHARS = 480;
const BODY_CHARS = 300;

// Patterns, not syntax trees: a search covers any language, and must not wait for a parser.
const MODIFIERS =
  '(?:(?:export|default|pub|public|protected|private|static|final|async|abstract|override|readonly) ){0,4}';
const NAME = '#?([A-Za-z_$][\\w$]{0,80})';
const STATEMENT = '(?:if|for|while|switch|catch|else|return|await|new|go|defer)\\b';
const definitionPatterns = (...sources: string[]) => sources.map((source) => new RegExp(`^${MODIFIERS}${source}`));
const FUNCTIONS = definitionPatterns(
  `(?:function\\*?|def|func(?: \\([^)]{1,80}\\))?|fn|fun|class) ${NAME}`,
  `const ${NAME} = (?:async )?(?:function|\\(.*=>|\\w+ =>)`,
  // A method, and not a call that is given a callback.
  `(?!${STATEMENT})(?:[\\w<>[\\]]{1,40} )?${NAME}\\((?!.*=>|.*func).*\\{$`,
);
/** A constant in capitals, anything set to a number, and a variable set to a string. */
const VALUES = definitionPatterns(
  '(?:\\w+ )?([A-Z_][A-Z\\d_]{2,80})\\b[^=()]{0,40}=(?!=)',
  `(?:(?:const|let|var|val) )?"?([A-Za-z_][\\w-]{0,80})"? {0,40}(?::=|[:=]) {0,40}['"]?\\d`,
  `(?:const|let|var|val) ${NAME} = ['"]`,
);
const IMPORT_WORD = /^(?:import|from|type|as|const|require|use|using|github|com)$/;
const COMMENT = /^\s*(?:\/[/*]|\*|# |@)/;
const DOCSTRING = /^\s*r?"""/;
const LIST_ITEM = /^\s*(?:[-*]|\d+\.) /;
const END_OF_PARAMETERS = /^\s*\).*[{:]$/;

/** A piece of a file that can be an answer. Its lines are given by index. */
export interface Chunk {
  kind: 'function' | 'value' | 'import' | 'block';
  /** What it defines or imports. */
  names: string[];
  first: number;
  /** Of a function, the last line of its head or its docstring. */
  last: number;
  /** Of a function, the last line of as much of its body as a passage holds. */
  end: number;
}

const isComment = (line = '') => COMMENT.test(line);
const sizeOf = (line = '') => Math.min(line.trim().length, MAX_LINE_CHARS) + 4;

/** Cuts a file into small blocks. In code, each definition with its comment is a chunk as well. */
export function chunksOf(path: string, lines: readonly string[]): Chunk[] {
  // A heading is no answer. It comes with the blocks under it.
  if (isProse(path))
    return blocksOf(lines, proseBreak).filter(({ first, last }) => first < last || !isHeading(lines[first] ?? ''));
  const definitions = lines.flatMap((_, index) => definitionAt(lines, index) ?? []);
  // Imports name many things that the file is not about.
  const code = lines.map((line) => (isImport(line) ? '' : line));
  return [...definitions, ...blocksOf(code, codeBreak)].sort((a, b) => a.first - b.first);
}

/** Whether a block must or may end between two lines. */
type Break = (above: string, line: string) => 'must' | 'may' | undefined;

const proseBreak: Break = (above, line) => {
  if (isHeading(line) || line.startsWith('|')) return 'must';
  return isBlank(above) || LIST_ITEM.test(line) ? 'may' : undefined;
};

const codeBreak: Break = (above, line) =>
  isBlank(above) || (isComment(line) && !isComment(above)) ? 'may' : undefined;

function blocksOf(lines: readonly string[], breakBetween: Break): Chunk[] {
  const blocks: Chunk[] = [];
  let chars = 0;
  for (const [index, line] of lines.entries()) {
    if (isBlank(line)) continue;
    const open = blocks.at(-1);
    const gap = breakBetween(lines[index - 1] ?? '', line);
    const isFull = chars + sizeOf(line) > MAX_BLOCK_CHARS || (gap === 'may' && chars >= MIN_BLOCK_CHARS);
    if (open && !isFull && gap !== 'must') {
      open.last = open.end = index;
      chars += sizeOf(line);
    } else {
      blocks.push({ kind: 'block', names: [], first: index, last: index, end: index });
      chars = sizeOf(line);
    }
  }
  return blocks;
}

function definitionAt(lines: readonly string[], head: number): Chunk | undefined {
  const line = lines[head] ?? '';
  if (line.length > MAX_LINE_CHARS) return undefined;
  if (isImport(line)) {
    const names = wordsIn(line).filter((word) => !IMPORT_WORD.test(word));
    return { kind: 'import', names, first: head, last: head, end: head };
  }
  const functionName = nameIn(line, FUNCTIONS);
  const name = functionName ?? nameIn(line, VALUES);
  if (!name) return undefined;
  const isInside = (each: string) => isBlank(each) || indentOf(each) > indentOf(line) || END_OF_PARAMETERS.test(each);
  const first = extend(lines, head, -1, COMMENT_CHARS, isComment);
  const end = extend(lines, head, 1, BODY_CHARS, isInside);
  if (!functionName) return { kind: 'value', names: [name], first, last: end, end };
  const last = DOCSTRING.test(lines[head + 1] ?? '')
    ? extend(lines, head, 1, BODY_CHARS, (each) => !isBlank(each))
    : head;
  return { kind: 'function', names: [name], first, last, end: Math.max(last, end) };
}

function nameIn(line: string, patterns: readonly RegExp[]): string | undefined {
  const text = line.trim();
  return patterns.find((pattern) => pattern.test(text))?.exec(text)?.[1];
}

/** The farthest line, up or down, that is reached within `chars` through lines that belong. */
function extend(
  lines: readonly string[],
  from: number,
  step: 1 | -1,
  chars: number,
  belongs: (line: string) => boolean,
): number {
  for (let index = from, left = chars; ; index += step) {
    const next = lines[index + step];
    left -= sizeOf(next);
    if (next === undefined || left < 0 || !belongs(next)) return index;
  }
}
