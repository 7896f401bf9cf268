// Code cut up by its indentation alone, which works in any language and on text that no parser would take.

const CONTINUES = /^(?:[)\]}{.]|(?:end|else|elif|elsif|except|finally|rescue|ensure|where)\b)/;
/** A decorator, an attribute or a comment belongs to what follows it. */
const LEADS = /^(?:@(?!\w+\s*(?:[|+-]*=|<<|\[))|#(?![\w$])|\/[/*]|\*[\s/]|\*$|\[[A-Z]\w*(?:\(.*\))?\]$)/;

export function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

function isLeadingLine(line: string): boolean {
  return LEADS.test(line.trim());
}

export function indent(text: string, by: string): string {
  return text
    .split('\n')
    .map((line) => (line.trim() ? by + line : ''))
    .join('\n');
}

export function dedent(text: string): string {
  const lines = text.split('\n');
  const width = lines.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line).length) : least), Infinity);
  return lines
    .map((line) => line.slice(width))
    .join('\n')
    .trim();
}

/** The outermost statements or declarations, each dedented and with what leads it. */
export function splitBlocks(text: string): string[] {
  const blocks: string[][] = [];
  let [width, led] = [Infinity, false];
  for (const line of text.split('\n')) {
    const depth = indentOf(line).length;
    if (line.trim() && depth <= width && !(blocks.length > 0 && CONTINUES.test(line.trim()))) {
      if (!led) blocks.push([]);
      [width, led] = [depth, isLeadingLine(line)];
    }
    blocks.at(-1)?.push(line);
  }
  return blocks.map((lines) => dedent(lines.join('\n')));
}

/** The line that says what a block is: its first after decorators and comments. */
export function headOf(block: string): string {
  const isHead = (line: string) => line && !indentOf(line) && !isLeadingLine(line) && !CONTINUES.test(line);
  return block.split('\n').find(isHead) ?? '';
}

/** What is indented under a block's head. */
export function bodyOf(block: string): string {
  const lines = block.split('\n');
  const inner = lines.slice(lines.indexOf(headOf(block)) + 1).filter((line) => !line || indentOf(line));
  return dedent(inner.join('\n'));
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** The indentation of the line that holds `offset`. */
export function indentAt(text: string, offset: number): string {
  return indentOf(text.slice(lineStart(text, offset), lineEnd(text, offset)));
}

/** Where the comments and decorators above the line at `offset` start. */
export function leadStart(text: string, offset: number): number {
  let start = lineStart(text, offset);
  while (start > 0 && isLeadingLine(text.slice(lineStart(text, start - 1), start))) start = lineStart(text, start - 1);
  return start;
}

/** Where the block on the line at `offset` ends, and where the next one starts if there is one. */
export function blockEnd(text: string, offset: number): { end: number; next?: number } {
  const width = indentAt(text, offset).length;
  let [start, end, led] = [lineStart(text, offset), offset, true];
  while (start <= text.length) {
    const line = text.slice(start, lineEnd(text, start));
    const isOuter = line.trim() !== '' && indentOf(line).length <= width;
    const continues = indentOf(line).length === width && CONTINUES.test(line.trim());
    if (isOuter && !continues && !led) return { end, next: start };
    if (isOuter && !continues) led = isLeadingLine(line);
    if (line.trim()) end = start + line.length;
    start += line.length + 1;
  }
  return { end };
}
