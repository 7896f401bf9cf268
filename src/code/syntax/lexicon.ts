import { either } from '../../system/patterns.ts';

/** How comments and strings are written. */
export interface Lexicon {
  /** Starts a comment that runs to the end of the line. */
  comment: '//' | '#';
  /** Matches one whole comment, string or regular expression. Has the flag `g`. */
  literals: RegExp;
}

// Whatever is left open runs to the end of its line or of the text. A lone apostrophe is prose, and opens nothing.
const SLASH_COMMENT = /(?<!:)\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const HASH_COMMENT = /(?<![$\\{])#(?!\[).*/;
const TRIPLE_QUOTED = /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)/;
const DOUBLE_QUOTED = /"(?:\\.|[^"\\\n])*"?/;
const SINGLE_QUOTED = /'(?:\\.|[^'\\\n]){0,1000}'/;
const CHARACTER = /'(?:\\.|[^'\\\n])'/;
const BACKQUOTED = /`(?:\\[\s\S]|[^`\\])*`?/;
/** A slash opens one only where a value is due. */
const REGULAR_EXPRESSION =
  /\/(?![/*>])(?<=(?:[=(,:[!&|?]|=>|\breturn) ?\/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}\//;

const BEFORE_VALUE = /(?:[=(,+] *|\( *\n *|\breturn +)[a-z]{0,2}$/;
const NEARBY = 40;

function lexicon(comment: Lexicon['comment'], ...patterns: RegExp[]): Lexicon {
  return { comment, literals: either(patterns, 'g') };
}

/** Single quotes hold one character, or start a lifetime. */
export const C_LIKE = lexicon('//', SLASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER, BACKQUOTED);
export const SCRIPT_LIKE = lexicon('//', SLASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED, BACKQUOTED);
export const JAVASCRIPT = lexicon('//', SCRIPT_LIKE.literals, REGULAR_EXPRESSION);
export const SHELL_LIKE = lexicon('#', HASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED);

/** Spaces in place of all but the line breaks. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** The text with comments blanked and strings hollowed, at the same offsets. */
export function skeletonOf(text: string, { literals }: Lexicon): string {
  return text.replace(literals, (found) => {
    if (/^(?:\/[/*]|#)/.test(found) || found.length < 2) return blank(found);
    const mark = found.startsWith('/') ? '/' : '"';
    return mark + found.slice(1, -1).replace(/[^\n]/g, '_') + mark;
  });
}

/** The text with comments and docstrings blanked, at the same offsets. */
export function withoutComments(text: string, { literals }: Lexicon): string {
  return text.replace(literals, (found, at: number) => (isComment(found) && !isValue(text, at) ? blank(found) : found));
}

/** A text in triple quotes that is assigned, passed or returned is no docstring. */
function isValue(text: string, at: number): boolean {
  return /["']/.test(text.charAt(at)) && BEFORE_VALUE.test(text.slice(Math.max(0, at - NEARBY), at));
}

/** Of what a lexicon matches. A docstring counts as one. */
export function isComment(literal: string): boolean {
  return /^(?:\/[/*]|#|"""|''')/.test(literal);
}
