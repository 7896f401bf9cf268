import { isForeignPath, namesTest } from '../../project/file-roles.ts';
import type { FileDraft } from '../claim.ts';
import type { Reason } from '../left-out.ts';
import { findPaths, isDataFile, type PathMention } from '../paths.ts';
import { fileNamedBy } from '../sections/code-passages.ts';
import { type Cue, cuesIn, hasAny, isAboutThePast, marksRemoval, retractionIn } from '../sections/cues.ts';
import type { CodePassage, Passage, TablePassage, TextPassage } from '../sections/passage.ts';
import { oneOf } from '../word-lists.ts';
import { readFileTree } from './file-tree.ts';
import { namesInPassing } from './passing.ts';

interface Mention {
  path: string;
  line: number;
  cues: Set<Cue>;
  /** The design is about the file (`subject`), has it in a list of files, says that it goes, or only refers to it. */
  role: 'subject' | 'listed' | 'removed' | 'cited';
  /** Why the text around it takes it out of the claims. */
  aside?: Reason;
  isInPassing?: boolean;
  /** A sentence points at one of its lines, which is no request for it. */
  isPointedAt?: boolean;
}

const PLAIN_TAGS = ['', 'text', 'txt', 'plain', 'plaintext', 'tree', 'markdown'];
const FILE_COLUMN = /\b(?:files?|paths?|locations?|modules?)\b|파일|경로|위치|文件|路径|ファイル|berkas/i;
const OLD_COLUMN = /^(?:from|source|기존.*|원본.*)$/i;
const HEDGE = oneOf(`
  such as, for example, similar to, same as, mirrors?, like, instead of, rather than, no, not, never, formerly, used to, could, might, may
  if, or, future, later, delete[ds]?, remove[ds]?, drop, replace[sd]?, rename[ds]?, move[ds]?, split`);
const HEDGE_CJK = oneOf(`
  예:, 예를 들, 참고, 참조, 동일, 처럼, 대신, 또는, 향후, 추후, 않, 불필요, 없[음다이], 삭제, 제거, 폐기, 대체, 이동, 删除, 对照, 参[考照]`);
/** A sentence with one of these may name a file that will never exist. */
const HEDGES = new RegExp(
  String.raw`^\W*expected\b.{0,40}\b(?:fail|error)|\be\.g\.|\bfrom [\x60'"]\.\.?/|(?<![\w/-])${HEDGE}(?![\w/-]|\.\w)|${HEDGE_CJK}`,
  'i',
);
const CHOICE = /[` ](?:or|또는|或)[` ]/;
/** What goes away at `a.ts:12` is a line. */
const AT_A_LINE = /\.\w+(?::L?|#L)\d/;
const PDCA_DOCUMENT = /\.(?:plan|design|analysis|report|prd)\.md$/;
const REMOVES_NEXT = /(?:^|[.:] )\W*(?:delete|remove) (?:the )?(?:(?:old|legacy|unused|obsolete) )?(?:file )?\W*$/i;
const CREATES_NEXT = /\b(?:create|add)s? (?:a )?(?:new )?(?:file )?\W*$/i;
const OPENS_LINE = /^\P{L}*(?:\p{L}+(?: \p{L}+)?[*\s]*[:：]\P{L}*)?$/u;
const ARROW = /^[`*\s]*(?:→|->|=>|⇒)[`*\s]*$/;
/** Written as the program runs, or kept on one machine. */
const NOT_COMMITTED = /(?:^|\/)(?:data|logs?|cache|tmp|output|reports?|uploads)\/|[.-]local\.|secrets?\.|credentials/;
const NEARBY = 80;

/** The files that a passage says will exist, or will be gone. */
export function fileClaims(passage: Passage): FileDraft[] {
  const mentions =
    passage.kind === 'code' ? inCode(passage) : passage.kind === 'table' ? inTable(passage) : inText(passage);
  return mentions
    .filter(({ path }) => !PDCA_DOCUMENT.test(path))
    .map((mention) => ({
      kind: 'file',
      name: mention.path,
      file: mention.path,
      line: mention.line,
      section: passage.section,
      removed: mention.role === 'removed' || undefined,
      isInPassing: mention.isInPassing || undefined,
      // A title may be about a file that the program reads or writes for its users.
      isTentative:
        mention.isPointedAt ||
        (mention.role === 'subject' &&
          isDataFile(mention.path) &&
          !mention.cues.has('changed') &&
          passage.kind === 'heading' &&
          !mention.path.includes('/')) ||
        undefined,
      leftOut: mention.aside ?? retractionIn(mention.cues) ?? doubtAbout(mention),
    }));
}

function doubtAbout({ path, cues, role }: Mention): Reason | undefined {
  if (namesTest(path)) return 'tests';
  if (isForeignPath(path) || (isDataFile(path) && NOT_COMMITTED.test(path))) return 'generated';
  // Where something is removed beside a cited file, it may or may not be the file.
  if (role === 'cited') return cues.has('removed') || !path.includes('/') || isDataFile(path) ? 'cited' : undefined;
  return role === 'listed' && isDataFile(path) && !cues.has('changed') ? 'cited' : undefined;
}

function inCode({ text, tag, line, file, removed }: CodePassage): Mention[] {
  const isTree = PLAIN_TAGS.includes(tag) || (/sh$|^shell$/.test(tag) && /[├└]/.test(text));
  const entries = (isTree ? readFileTree(text) : []).map(
    (entry): Mention => ({
      path: entry.path,
      line: line + entry.row,
      cues: cuesIn(entry.text),
      role: removed || entry.removed ? 'removed' : 'listed',
      aside: entry.aside,
    }),
  );
  const [first = ''] = text.split('\n', 1);
  const comment = fileNamedBy(first) ? first : '';
  if (entries.length > 0 || !file) return entries;
  if (marksRemoval(comment)) return [{ path: file, line, cues: cuesIn(comment), role: 'removed' }];
  // Under "Code to remove", the code goes and its file may stay.
  return removed ? [] : [{ path: file, line, cues: cuesIn(comment), role: comment ? 'listed' : 'cited' }];
}

function inTable({ header, rows, removed }: TablePassage): Mention[] {
  const isAside = header.map((title) => {
    const cues = cuesIn(title);
    return isAboutThePast(cues) || hasAny(cues, 'background', 'usage', 'tests') || OLD_COLUMN.test(title);
  });
  const mentions = rows.flatMap(({ line, cells }) => {
    const paths = cells.map((cell, column) => findPaths(cell, FILE_COLUMN.test(header[column] ?? '')));
    if (paths.every((found) => found.length === 0)) return [];
    const firstColumn = paths.findIndex((found, column) => found.length > 0 && !isAside[column]);
    const row = cells.join(' | ');
    const cues = cuesIn(row);
    const listed = removed || marksRemoval(row, cues) ? 'removed' : 'listed';
    return paths.flatMap((found, column) => {
      const cell = cells[column] ?? '';
      const isVague = CHOICE.test(cell) || (listed === 'removed' && AT_A_LINE.test(cell));
      const isInList = column === firstColumn || FILE_COLUMN.test(header[column] ?? '');
      const isListed = isInList && !isVague && isOnlyPaths(cell, found);
      const aside = isAside[column] || (!isListed && HEDGES.test(cell)) ? 'cited' : undefined;
      return withoutOldNames(cell, found).map(
        ({ path }): Mention => ({ path, line, cues, role: isListed ? listed : 'cited', aside }),
      );
    });
  });
  // Where a file has a row for each thing that it does, "Delete" is one of those things.
  const described = new Set(
    mentions.flatMap(({ path, role, cues }) => (role === 'listed' && cues.size === 0 ? path : [])),
  );
  return mentions.map((each) =>
    each.role === 'removed' && described.has(each.path) ? { ...each, role: 'listed' } : each,
  );
}

/** Nothing but paths, and remarks in parentheses. */
function isOnlyPaths(text: string, found: PathMention[]): boolean {
  const between = found.map(({ end }, index) => text.slice(end, found[index + 1]?.start));
  const words = [text.slice(0, found[0]?.start), ...between].join(' ').replace(/\([^()]*\)|<br ?\/?>|\band\b/g, '');
  return (words.match(/\p{L}/gu)?.length ?? 0) < 5;
}

/** Leaves out `a.ts` in `a.ts → b.ts`. */
function withoutOldNames(text: string, found: PathMention[]): PathMention[] {
  return found.filter(({ end }, index) => !(found[index + 1] && ARROW.test(text.slice(end, found[index + 1]?.start))));
}

function inText(passage: TextPassage): Mention[] {
  return passage.text.split('\n').flatMap((text, row) => {
    const found = withoutOldNames(text, findPaths(text));
    if (found.length === 0) return [];
    const cues = cuesIn(text);
    const goes = passage.removed === true || marksRemoval(text, cues);
    if (goes && AT_A_LINE.test(text)) return [];
    const isHedged = HEDGES.test(text);
    return found.map((mention): Mention => {
      const role = (passage.kind === 'heading' ? roleInHeading : roleInLine)(text, mention, goes);
      const aside = role === 'cited' && (goes || isHedged) ? 'cited' : undefined;
      const isInPassing = passage.kind !== 'heading' && namesInPassing(text, mention.start);
      const isPointedAt = role === 'cited' && AT_A_LINE.test(text.slice(mention.start, mention.end + 3));
      return { path: mention.path, line: passage.line + row, cues, role, aside, isInPassing, isPointedAt };
    });
  });
}

function roleInHeading(text: string, { path }: PathMention, goes: boolean): Mention['role'] {
  if (goes) return 'removed';
  return text.includes(`(${path})`) ? 'listed' : 'subject';
}

function roleInLine(text: string, { start, end }: PathMention, goes: boolean): Mention['role'] {
  const [before, after] = [text.slice(Math.max(0, start - NEARBY), start), text.slice(end, end + NEARBY)];
  if (REMOVES_NEXT.test(before) && !/^\W*(?:s |from|import|ref)/.test(after)) return 'removed';
  if (CREATES_NEXT.test(before)) return 'subject';
  const standsAlone = start <= NEARBY && OPENS_LINE.test(before) && !/^[`*]*\s*\p{L}/u.test(after);
  if (!standsAlone) return 'cited';
  return goes ? 'removed' : 'listed';
}
