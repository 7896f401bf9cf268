import { bareDiffIn, type Hunk, hasSearchBlock, hunksIn, isEdit } from './hunks.ts';

/** An edit that a reply holds in its text. */
export type ReplyPart = {
  /** The paths that it may be meant for, the likeliest first. */
  paths: string[];
} & ({ hunks: Hunk[] } | { code: string; tag: string });

const FENCED = /^([ \t]*)(`{3,})([^\n`]*)\n([\s\S]*?)^[ \t]*\2[ \t]*$/gm;
const PATH = /(?<![\w@./-])(?:[\w@.-]{1,100}\/){0,20}[\w@.-]{1,100}\.[A-Za-z]\w{0,9}(?![\w(/])/g;
const PATH_COMMENT = /^(?:\/\/|#|\/\*|<!--) *(?:file(?:name)?: *)?([\w@./-]+\.\w+) *(?:\*\/|-->)?\n/i;
const PATH_LINE = /^(?:#+ |\/\/ )?([\w@.-]{1,100}\/[\w@./-]{1,200}\.\w{1,9}):?[ \t]*$/m;

const pathsIn = (text: string): string[] => text.match(PATH)?.reverse() ?? [];

/** A fence that is not closed was cut off, and is left out. */
export function replyParts(reply: string): ReplyPart[] {
  const text = reply.replace(/\r\n?/g, '\n');
  if (hasSearchBlock(text)) return searchEdits(text);
  const blocks = [...text.matchAll(FENCED)];
  if (blocks.length === 0) return text.includes('```') ? [] : editsOf(bareDiffIn(text) ?? '', []);
  let end = 0;
  return blocks.flatMap(({ 0: whole, 1: margin = '', 3: info = '', 4: body = '', index }): ReplyPart[] => {
    const content = margin ? body.replace(new RegExp(`^${margin}`, 'gm'), '') : body;
    const named = PATH_COMMENT.exec(content);
    const paths = [...(named?.[1] ? [named[1]] : []), ...pathsIn(info), ...pathsIn(text.slice(end, index))];
    end = index + whole.length;
    const [code, tag] = [content.slice(named?.[0].length), /^\w*/.exec(info.trim())?.[0] ?? ''];
    return isEdit(code, tag) ? editsOf(code, paths) : [{ paths, code, tag }];
  });
}

/** Of a whole reply with no fence: what stands under each line that is only a path, or else all of it. */
export function unfencedParts(reply: string): ReplyPart[] {
  if (reply.includes('```')) return [];
  const [all = '', ...pieces] = reply.replace(/\r\n?/g, '\n').split(PATH_LINE);
  if (pieces.length === 0) return [{ paths: [], code: `${all.trim()}\n`, tag: '' }];
  return pieces.flatMap((path, at) => (at % 2 ? [] : { paths: [path], code: `${pieces[at + 1]?.trim()}\n`, tag: '' }));
}

/** A block is for the file that the words above it name, or else for that of the block before. */
function searchEdits(text: string): ReplyPart[] {
  const parts: { paths: string[]; hunks: Hunk[] }[] = [];
  for (const hunk of hunksIn(text)) {
    const last = parts.at(-1);
    const named = hunk.path ? [hunk.path] : pathsIn(hunk.lead ?? '');
    if (last && (named.length === 0 || named[0] === last.paths[0])) last.hunks.push(hunk);
    else parts.push({ paths: hunk.path ? named : [...named, ...(last?.paths ?? [])], hunks: [hunk] });
  }
  return parts;
}

function editsOf(text: string, paths: string[]): ReplyPart[] {
  const hunks = hunksIn(text);
  return [...new Set(hunks.map(({ path }) => path))].map((path) => ({
    paths: path ? [path] : paths,
    hunks: hunks.filter((hunk) => hunk.path === path),
  }));
}
