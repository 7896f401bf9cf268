// The flags, commands, messages, keys and paths that requirements and tasks spell out.

import { languageOf } from '../../code/languages/index.ts';
import { fixedPartOf } from '../../code/literals.ts';
import { isForeignPath } from '../../project/file-roles.ts';
import { groupBy } from '../../system/groups.ts';
import type { Claim, LiteralClaim } from '../claim.ts';
import type { Document } from '../sections/document.ts';
import type { TextPassage } from '../sections/passage.ts';
import { oneOf, whole } from '../word-lists.ts';
import { askedIn, isSpecDocument } from './task-claims.ts';

type Spelt = Pick<LiteralClaim, 'form' | 'name' | 'value'>;

/** A finished list often leaves a manual check or a release open. Open tests and documents do not count at all. */
const FINISHED = 0.8;
const QUOTED = /`([^`]{2,120})`|(?<!\w)["“]([^"“”`]{8,120})["”]/g;
const FLAG = /(?<![\w-])--[a-z][a-z\d-]+/g;
const ADDS_FLAG =
  /\b(?:add|implement|introduce|support)s? (?:an? |the )?(?:new )?`(--[a-z][a-z\d-]+)[^`]*` (?:flag|option)/gi;
const ADDS_COMMAND = /\b[Aa]dd (?:an? |the )?(?:new )?`?(?!new\b)([a-z][a-z-]+)`? (?:sub)?command\b/g;
const COMMAND = /^([a-z][\w-]+)((?: [a-z][a-z-]+){1,2})(?: [-<[]|$)/;
const OTHER_PROGRAM = whole(`
  git, gh, npm, npx, pnpm, yarn, bun, node, pip, uv, python, pytest, cargo, go, make, docker, kubectl, nix, brew, curl
  bash, sh, which, where, cd, ls, rm, mkdir, chmod, dotnet, mvn, gradle, bundle, rails, tsc, vitest, jest, import, export, const, new`);
const PATH = /^[\w.@-]+(?:\/[\w.@-]+)*\/?$/;
const KEY = /^\$?[A-Za-z][A-Za-z\d]*(?:[-_][A-Za-z\d]+|[a-z][A-Z][A-Za-z\d]*)+$/;
const DENIES = new RegExp(
  String.raw`\b${oneOf('not, no longer, never, without, instead of, rather than, e\\.g, such as, like, remov\\w+, deprecat\\w+')}\b|n't\b`,
  'i',
);
const IS_NOT_CODE =
  /^\P{L}*(?:T\d+\P{L}*)?(?:run|test|verify|confirm|document)\b|\b(?:tests?|docs|documentation|readme|changelog)\b/iu;

/**
 * A flag that a task adds is always asked for. The rest may have been there before, so it would only pad the rate of a
 * design that declares something, and it says nothing of a change whose tasks are still open.
 */
export function literalClaims(
  documents: readonly Document[],
  earlier: readonly Claim[],
  isVague: boolean,
): LiteralClaim[] {
  const isFinished = finishedTasksIn(documents) !== undefined;
  const requirements = groupBy(
    earlier.filter(({ kind }) => kind === 'requirement'),
    ({ document }) => document,
  );
  const claims = documents.flatMap((each) => {
    const document = each.kind === 'design' ? undefined : each.path;
    const required = linesOf(requirements.get(document) ?? []);
    return textsOf(each).flatMap((passage) => {
      const { task, section } = passage;
      const isDone = isFinished && task?.state !== 'open';
      const asked = task ? askedIn(passage) : required.has(passage.line) && passage.text;
      return (asked || '').split('\n').flatMap((text, row): LiteralClaim[] => {
        const said = text.split(DENIES, 1)[0] ?? '';
        if (task && IS_NOT_CODE.test(said.replace(QUOTED, ''))) return [];
        const place = { kind: 'literal', text, line: passage.line + row, section, document } as const;
        const claim = (spelt: Spelt) => ({ ...place, ...spelt, id: `literal:${spelt.name}` });
        const added = task ? Array.from(said.matchAll(ADDS_FLAG), ([, name = '']) => claim(flag(name))) : [];
        return [
          ...added.map((one) => ({ ...one, task: isDone ? ('ticked' as const) : ('open' as const) })),
          ...(isVague && isDone ? speltIn(said) : []).map((spelt) => ({ ...claim(spelt), isTentative: true })),
        ];
      });
    });
  });
  // A file that may not be in the project may be one that the program writes.
  const declared = new Set(
    earlier.flatMap(({ kind, name, isTentative }) => (kind === 'file' && isTentative ? [] : name)),
  );
  return [...groupBy(claims, ({ id }) => id).values()]
    .flatMap((same) => same.find(({ isTentative }) => !isTentative) ?? same.slice(0, 1))
    .filter(({ name }) => !declared.has(name));
}

/** The document with the ticks, if nearly all tasks have one. */
export function finishedTasksIn(documents: readonly Document[]): string | undefined {
  const tasks = documents.flatMap((document) =>
    textsOf(document).flatMap(({ task }) =>
      task && task.state !== 'optional' ? { ...task, path: document.path } : [],
    ),
  );
  const counted = tasks.filter(({ state, title }) => state === 'ticked' || !IS_NOT_CODE.test(title));
  const ticked = counted.filter(({ state }) => state === 'ticked');
  return ticked.length >= FINISHED * counted.length ? ticked.at(-1)?.path : undefined;
}

function textsOf({ passages }: Document): TextPassage[] {
  return passages.flatMap((passage) => {
    const isText = passage.kind === 'item' || passage.kind === 'paragraph';
    const isAsked = !passage.aside || passage.aside === 'plan';
    return isText && isAsked && !passage.removed && !passage.section.some((title) => /^REMOVED\b/.test(title))
      ? passage
      : [];
  });
}

function linesOf(claims: Claim[]): Set<number> {
  return new Set(
    claims.flatMap(({ line, endLine = line }) => Array.from({ length: endLine - line + 1 }, (_, row) => line + row)),
  );
}

function speltIn(text: string): Spelt[] {
  return [
    ...[...text.matchAll(QUOTED)].flatMap(([, code, words = '']) => (code ? speltAs(code) : message(words))),
    ...Array.from(
      text.matchAll(ADDS_COMMAND),
      ([, value = '']): Spelt => ({ form: 'command', name: `${value} command`, value }),
    ),
  ];
}

function speltAs(code: string): Spelt[] {
  if (OTHER_PROGRAM.test(code.split(' ')[0] ?? '')) return [];
  const flags = (code.match(FLAG) ?? []).map(flag);
  const [, program, words = ''] = COMMAND.exec(code) ?? [];
  if (program) return [{ form: 'command', name: program + words, value: words.trim() }, ...flags];
  if (flags.length > 0) return flags;
  if (KEY.test(code)) return [{ form: 'key', name: code, value: code }];
  const path = code.replace(/^[~.]\/|[^/]*[<{*].*/g, '').replace(/\/$/, '');
  if (!PATH.test(path)) return /^[^=(){}]+$/.test(code) ? message(code) : [];
  const isWritten = /[./]/.test(path) && !languageOf(path) && !isForeignPath(path) && !isSpecDocument(path);
  return isWritten ? [{ form: 'path', name: path, value: path }] : [];
}

function flag(name: string): Spelt {
  return { form: 'flag', name, value: name };
}

/** One word is too little to tell one message from another. */
function message(written: string): Spelt[] {
  const value = fixedPartOf(written.replace(/<[^>]*>|\[[^\]]*\]|'[^']*'|\b[NXY]\b|\d+/g, '…'));
  const isTelling = /\p{L}{2} +\p{L}{2}/u.test(value) && value.length >= 8;
  return isTelling ? [{ form: 'message', name: `"${value}"`, value }] : [];
}
