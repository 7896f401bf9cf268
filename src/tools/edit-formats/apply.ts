import { PdcaError } from '../../system/errors.ts';
import { counted, nearest } from '../../system/words.ts';
import type { Hunk } from './hunks.ts';
import { withoutLineNumbers } from './line-numbers.ts';

const COMPARED_CHARS = 200;

const linesOf = (text: string) => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));
const trimmed = (line: string) => line.trim();
const marginOf = (line: string) => /^\s*/.exec(line)?.[0] ?? '';

/** The text with the one place that holds `written` replaced. Throws an error that says how to mend the edit. */
export function replaceText(path: string, text: string, written: string, replacement: string): string {
  const exact = written.replace(/\r\n?/g, '\n');
  const hasLines = exact.trim() !== '' && holdsLines(text, linesOf(exact));
  const old = hasLines || text.includes(exact) ? exact : withoutLineNumbers(exact, { isCode: true });
  const next = old === exact ? replacement : withoutLineNumbers(replacement, { isCode: true });
  const parts = old ? text.split(old) : [text];
  // The further lines of the replacement would keep a margin that is too narrow.
  const startsInMargin = hasLines && /^[ \t]/.test(old) && /[ \t]$/.test(parts[0] ?? '');
  if (parts.length === 2 && !startsInMargin) return parts.join(next);
  if (parts.length > 2) throw ambiguous(path, parts.length - 1);
  if (!old.trim()) throw notFound(path, [], []);
  return applyHunks(path, text, [{ old: linesOf(old), next: linesOf(next) }]);
}

/** Whatever their margins. */
function holdsLines(text: string, lines: string[]): boolean {
  return placesOf(linesOf(text), lines, trimmed).length > 0;
}

/** Whether it only tells of an edit that the text has had. Such a summary may leave lines out. */
export function isApplied(text: string, { old, next }: Hunk): boolean {
  if (old.some(trimmed) && holdsLines(text, old))
    return old.every((line) => next.includes(line)) && holdsLines(text, next);
  const present = new Set(linesOf(text).map(trimmed));
  return next.every((line) => !line.trim() || present.has(line.trim()));
}

/** All of them or none. A hunk is found by its lines. Its heading and its number only choose among places that have them. */
export function applyHunks(path: string, text: string, hunks: readonly Hunk[]): string {
  const lines = linesOf(text);
  let shift = 0;
  for (const hunk of hunks) {
    const claimed = hunk.line === undefined ? undefined : Math.max(0, hunk.line - 1 + shift);
    const { at, length, next } = locate(path, lines, hunk, claimed);
    lines.splice(at, length, ...next);
    shift += next.length - length;
  }
  return lines.map((line) => `${line}\n`).join('');
}

function locate(path: string, lines: string[], hunk: Hunk, claimed: number | undefined) {
  if (hunk.old.length === 0) return { at: insertionPoint(lines, hunk, claimed), length: 0, next: hunk.next };
  const bare = (some: string[]) => (some.length > 0 ? withoutLineNumbers(some.join('\n')).split('\n') : []);
  const exact = placesOf(lines, hunk.old, (line) => line);
  const { old, next } = exact.length > 0 ? hunk : { old: bare(hunk.old), next: bare(hunk.next) };
  const all = exact.length > 0 ? exact : placesOf(lines, old, trimmed);
  const block = blockOf(lines, hunk);
  const inBlock = all.filter((at) => block && block.first <= at && at <= block.next);
  const places = inBlock.length > 0 ? inBlock : all;
  if (places.length === 0) throw notFound(path, lines, old);
  if (places.length > 1 && claimed === undefined) throw ambiguous(path, places.length);
  const distance = (place: number) => Math.abs(place - (claimed ?? 0));
  const at = places.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  const found = lines.slice(at, at + old.length);
  return { at, length: old.length, next: exact.length > 0 ? next : reindented(next, old, found) };
}

/** From the one line that a hunk's heading names to the next that opens a block beside it. */
function blockOf(lines: string[], { heading }: Hunk): { first: number; next: number } | undefined {
  const [first, other] = lines.flatMap((line, at) => (heading && line.trim().startsWith(heading) ? at : []));
  if (first === undefined || other !== undefined) return undefined;
  const depth = marginOf(lines[first] ?? '').length;
  const next = lines.findIndex((line, at) => at > first && marginOf(line).length <= depth && /^\s*[\w$]/.test(line));
  return { first, next: next < 0 ? lines.length : next };
}

/** Models guess their numbers. So lines at the left margin never split a block, and others go into that of their heading. */
function insertionPoint(lines: string[], hunk: Hunk, claimed: number | undefined): number {
  const firstOf = (some: string[]) => some.find(trimmed) ?? '';
  const at = claimed ?? lines.length;
  if (/^\S/.test(firstOf(hunk.next))) return /^[\s})\]]/.test(firstOf(lines.slice(at))) ? lines.length : at;
  const block = blockOf(lines, hunk);
  return block && !(claimed && block.first < at && at <= block.next) ? block.first + 1 : at;
}

function placesOf(lines: string[], wanted: string[], plain: (line: string) => string): number[] {
  const [all, sought] = [lines.map(plain), wanted.map(plain)];
  return all.flatMap((_, at) => (sought.every((line, offset) => all[at + offset] === line) ? at : []));
}

/** Gives the new lines the margins that the file has where the model had its own. */
function reindented(next: string[], old: string[], found: string[]): string[] {
  const margins = old.flatMap((line, at) =>
    line.trim() ? { from: marginOf(line), to: marginOf(found[at] ?? '') } : [],
  );
  margins.sort((a, b) => b.from.length - a.from.length);
  return next.map((line) => {
    const margin = line.trim() ? margins.find(({ from }) => line.startsWith(from)) : undefined;
    return margin ? margin.to + line.slice(margin.from.length) : line;
  });
}

function ambiguous(path: string, count: number): PdcaError {
  const message = `The old text occurs ${counted(count, 'time')} in ${path}.`;
  return new PdcaError('ambiguous-edit', message, 'Add the lines around it, so that it occurs once.');
}

function notFound(path: string, lines: string[], old: string[]): PdcaError {
  const plain = (line: string) => line.trim().slice(0, COMPARED_CHARS);
  const known = lines.map(plain);
  const wrong = old.map(plain).find((line) => line && !known.includes(line));
  const similar = wrong && nearest(wrong, known);
  const place = similar ? ` Its \`${wrong}\` is like line ${known.indexOf(similar) + 1}: \`${similar}\`.` : '';
  return new PdcaError('no-match', `The old text is not in ${path}.${place}`, 'Copy the lines exactly as they are.');
}
