import { isComment, type Lexicon, skeletonOf } from './lexicon.ts';

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const FREE_NAME = /(?<![\p{L}\p{N}_$]|(?<!\.)\.)[\p{L}_$][\p{L}\p{N}_$]*/gu;

export function wordsIn(text: string): string[] {
  return text.match(NAME) ?? [];
}

/** The words that prose marks as code, other than those of a path. */
export function quotedIn(prose: string): string[] {
  return (prose.match(/`[^`]+`/g) ?? []).filter((span) => !span.includes('/')).flatMap(wordsIn);
}

/** Those, and the names that it writes as calls. */
export function codeWordsIn(prose: string): string[] {
  return [...quotedIn(prose), ...(prose.match(/\w+(?=\()/g) ?? [])];
}

/** Of comments and strings, only what a string interpolates. */
function bareCode(code: string, { literals }: Lexicon): string {
  return code.replace(literals, (found) => (isComment(found) ? ' ' : ` ${found.match(/\{[^{}]*\}/g) ?? ''} `));
}

/** The names that code uses or declares, members included. */
export function namesIn(code: string, lexicon: Lexicon): Set<string> {
  return new Set(wordsIn(bareCode(code, lexicon)));
}

/** The names that stand on their own in code, and not after a dot. */
export function freeNamesIn(code: string, lexicon: Lexicon): Set<string> {
  return new Set(bareCode(code, lexicon).match(FREE_NAME));
}

/** The words of each comment and docstring, without their marks. */
export function commentsIn(code: string, { literals }: Lexicon): string[] {
  return (code.match(literals) ?? [])
    .filter(isComment)
    .map((comment) => (comment.startsWith('/*') ? comment.replace(/^[ \t]*\*(?!\/) ?/gm, '') : comment))
    .map((comment) => comment.replace(/^(?:\/[/*]+|#+|"""|''')|(?:\*\/|"""|''')$/gm, ''))
    .map((words) => words.replace(/\s+/g, ' ').trim());
}

/** The offset just past the bracket that closes the one at `open`. */
export function closeOf(code: string, open: number, lexicon: Lexicon): number | undefined {
  let depth = 0;
  for (const { 0: bracket, index } of skeletonOf(code.slice(open), lexicon).matchAll(/[()[\]{}]/g)) {
    depth += '([{'.includes(bracket) ? 1 : -1;
    if (depth === 0) return open + index + 1;
  }
  return undefined;
}
