import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { codeOf } from '../system/errors.ts';
import { findMatches } from '../tools/find-matches.ts';
import { type OpenFiles, unlessRefused } from '../tools/open-files.ts';
import { scanFiles } from '../tools/scan.ts';
import { keywordsOf, patternFor, searchable } from './keywords.ts';

/** A word is rare if it is in at most this many files, or this share of them. One rare word makes a line match. */
const RARE_FILES = 10;
const RARE_SHARE = 0.05;
/** File times are coarse, so a file that changed this shortly before may change again unseen. */
const CLOCK_SLACK_MS = 2000;

const subjectSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['file', 'folder']), path: z.string() }),
  z.object({ kind: z.literal('grep'), pattern: z.string(), path: z.string().optional(), glob: z.string().optional() }),
  z.object({ kind: z.literal('words'), words: z.array(z.string()), rare: z.array(z.string()) }),
]);

export const observationSchema = z.object({
  subject: subjectSchema,
  /** A hash of what was found. */
  digest: z.string(),
  /** A hash of the searched files' sizes and times. While it is the same, the search need not run again. */
  stamp: z.string().optional(),
});

/** Something that a brief read or searched for. */
export type Subject = z.output<typeof subjectSchema>;
export type Observation = z.output<typeof observationSchema>;

export const hashOf = (value: unknown) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);

/** The search for a question's own words. */
export function wordsSubject(files: OpenFiles, question: string): Subject {
  const { words } = keywordsOf(question);
  const texts = scanFiles(files, files.under()).texts.map(({ text }) => searchable(text));
  const isRare = (pattern: RegExp) =>
    texts.filter((text) => pattern.test(text)).length <= Math.max(RARE_FILES, texts.length * RARE_SHARE);
  return { kind: 'words', words, rare: words.filter((word) => words.length === 1 || isRare(patternFor(word))) };
}

/** Records what each subject is in `files`, a snapshot that was begun at `since`. */
export function observe(root: string, files: OpenFiles, subjects: Subject[], since: number): Observation[] {
  const distinct = new Map(subjects.map((subject) => [JSON.stringify(subject), subject]));
  const stampOf = stamper(root, files);
  return [...distinct.values()].map((subject) => {
    const stamp = stampOf(subject);
    const settled = stamp && stamp.lastChange < since - CLOCK_SLACK_MS;
    return { subject, digest: digestOf(files, subject), ...(settled && { stamp: stamp.hash }) };
  });
}

/** Describes the first observation that no longer holds, if there is one. */
export function firstChange(root: string, files: OpenFiles, observations: readonly Observation[]): string | undefined {
  const stampOf = stamper(root, files);
  const cheapFirst = observations.toSorted((a, b) => Number(isSearch(a.subject)) - Number(isSearch(b.subject)));
  const changed = cheapFirst.find(
    ({ subject, digest, stamp }) => !(stamp && stamp === stampOf(subject)?.hash) && digest !== digestOf(files, subject),
  )?.subject;
  if (changed?.kind === 'words') return "the lines with the question's words changed";
  return (
    changed && (changed.kind === 'grep' ? `the matches of /${changed.pattern}/ changed` : `${changed.path} changed`)
  );
}

const isSearch = ({ kind }: Subject) => kind === 'grep' || kind === 'words';

function stamper(root: string, files: OpenFiles) {
  const stamps = new Map<string | undefined, { hash: string; lastChange: number }>();
  return (subject: Subject) => {
    if (!isSearch(subject)) return undefined;
    const folder = (subject.kind === 'grep' && subject.path) || undefined;
    if (!stamps.has(folder)) {
      const states = (unlessRefused(() => files.under(folder)) ?? []).map((path) => {
        const stats = unlessRefused(() => statSync(resolve(root, path)));
        return [path, stats?.size, stats?.mtimeMs, stats?.ctimeMs ?? Date.now()] as const;
      });
      stamps.set(folder, {
        hash: hashOf(states),
        lastChange: states.reduce((last, each) => Math.max(last, each[3]), 0),
      });
    }
    return stamps.get(folder);
  };
}

function digestOf(files: OpenFiles, subject: Subject): string {
  try {
    if (subject.kind === 'words') return hashOf(linesWithWords(files, subject));
    if (subject.kind === 'grep') return hashOf(findMatches(files, subject));
    return hashOf(subject.kind === 'file' ? files.read(subject.path) : files.entries(subject.path));
  } catch (error) {
    // That a file is missing is an observation too.
    const code = codeOf(error);
    if (code === undefined) throw error;
    return code;
  }
}

/**
 * The lines that hold a rare word or two words, and the files that hold most of the words. Unlike a ranking, an
 * unrelated edit leaves them alone.
 */
function linesWithWords(files: OpenFiles, { words, rare }: { words: string[]; rare: string[] }): string[][] {
  const terms = words.map((word) => ({ pattern: patternFor(word), weight: rare.includes(word) ? 2 : 1 }));
  return scanFiles(files, files.under()).texts.flatMap(({ path, text }) => {
    const whole = searchable(`${path}\n${text}`);
    const present = terms.filter(({ pattern }) => pattern.test(whole));
    if (present.length === 0) return [];
    const weightOf = (line: string) =>
      present.reduce((sum, each) => sum + (each.pattern.test(line) ? each.weight : 0), 0);
    const lines = whole.split('\n').filter((line) => weightOf(line) >= 2);
    return lines.length > 0 || present.length > terms.length / 2 ? [[path, ...lines]] : [];
  });
}
