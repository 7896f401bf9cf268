// What git remembers of a file.

import { similarity, tokensOf } from '../system/similarity.ts';
import { decodeText } from '../system/text.ts';
import { commitTree, readBlobs } from './commit-tree.ts';
import { git } from './git.ts';
import { textOf } from './tree.ts';

const MAX_VERSIONS = 200;
const MAX_COMMITS = 500;
/** A passage that was reworded less than this is still the same. */
const LEAST_LIKENESS = 0.6;
/** What archiving puts into the path of an OpenSpec change. */
const ARCHIVED = /(?<=changes\/)archive\/\d{4}-\d\d-\d\d-/;
/** The parents of a commit, and the blob that it left the file as. */
const LOG_ENTRY = /^([\da-f ]*)\n+:\d+ \d+ [\da-f]+ (?!0+ )([\da-f]+) /;

/**
 * Stands for all that git remembers of the folder: it is the same for as long as the functions here give the same.
 * Undefined in a shallow clone, whose past may grow.
 */
export function historyOf(root: string): string | undefined {
  const flags = ['--is-shallow-repository', '--show-prefix', '--glob=refs/replace', '--revs-only', 'HEAD'];
  const answer = git(root, ['rev-parse', ...flags])?.toString() ?? '';
  return answer.startsWith('true') ? undefined : answer;
}

/**
 * For each passage of a document, the commit before the one that brought it into git. There is none for a passage
 * that is not committed, or that is as old as the first commit of the repository or of a shallow clone.
 */
export function commitBefore<Passage>(
  root: string,
  document: string,
  passages: readonly Passage[],
  wordsOf: (passage: Passage) => string,
): Map<Passage, string> {
  const versions = versionsOf(root, document, 'HEAD');
  // Git loses track of a list of tasks that is ticked off as it is archived.
  const [former, moved] = [document.replace(ARCHIVED, ''), versions.at(-1)?.parent];
  if (former !== document && moved) versions.push(...versionsOf(root, former, moved));
  const starts = new Map<Passage, string>();
  if (versions.length === 0) return starts;
  const blobs = new Map(readBlobs(root, [...new Set(versions.map(({ blob }) => blob))]));
  let open = passages;
  for (const { parent, blob } of versions) {
    const text = decodeText(blobs.get(blob) ?? Buffer.alloc(0));
    open = open.filter((passage) => holds(text, wordsOf(passage)));
    for (const passage of open) parent ? starts.set(passage, parent) : starts.delete(passage);
  }
  return starts;
}

/** Newest first, each with the commit before the one that wrote it. */
function versionsOf(root: string, document: string, commit: string): { parent?: string; blob: string }[] {
  const flags = ['--follow', '--raw', '--root', '--no-abbrev', '--no-show-signature', '--no-color', `-${MAX_VERSIONS}`];
  const log = git(root, ['--literal-pathspecs', 'log', ...flags, '--format=%x00%P', commit, '--', document]);
  return (log?.toString().split('\0') ?? []).flatMap((entry) => {
    const [, parents = '', blob] = LOG_ENTRY.exec(entry) ?? [];
    return blob ? [{ parent: parents.split(' ')[0], blob }] : [];
  });
}

function holds(document: string, passage: string): boolean {
  if (document.includes(passage)) return true;
  const wanted = tokensOf(passage);
  const [code = ''] = /`[^`]+`/.exec(passage) ?? /\S+\.\w+/.exec(passage) ?? [];
  // Around each mention of its subject, as many words as it has itself.
  const ahead = tokensOf(passage.slice(0, passage.indexOf(code))).length;
  const pieces = code ? document.split(code) : [];
  return pieces.slice(1).some((after, index) => {
    const before = ahead > 0 ? tokensOf((pieces[index] ?? '').slice(-passage.length)).slice(-ahead) : [];
    const found = [...before, ...tokensOf(code + after.slice(0, 2 * passage.length))].slice(0, wanted.length);
    return similarity(wanted, found) >= LEAST_LIKENESS;
  });
}

/** Those of the files that a commit has. */
export function textsAt(root: string, commit: string, paths: readonly string[]): Map<string, string> {
  const tree = commitTree(root, commit, paths);
  return new Map(paths.flatMap((path) => (tree.size(path) === undefined ? [] : [[path, textOf(tree, path) ?? '']])));
}

/** Newest first, the commits that are likely to have had code with these words or paths as it was before it changed. */
export function commitsBeforeChanges(root: string, words: readonly string[], document: string): string[] {
  const lines = (args: string[], input?: string) =>
    git(root, args, input)?.toString().split('\n').filter(Boolean) ?? [];
  const recent = lines(['rev-list', `-${MAX_COMMITS}`, 'HEAD', '--']);
  if (recent.length === 0) return [];
  const log = ['--literal-pathspecs', 'log', '--stdin', '--no-walk', '--no-textconv', '--no-show-signature', '-s'];
  const among = (...args: string[]) =>
    lines([...log, ...args], `${recent.join('\n')}\n`).flatMap((line) => line.split(' '));
  const likely = new Set([
    recent[0],
    ...among('--format=%P', `-G${words.join('|') || '^$'}`),
    ...among('--format=%P', '--no-renames', '--diff-filter=D'),
    ...among('--format=%H', '--', document),
  ]);
  return recent.filter((commit) => likely.has(commit));
}
