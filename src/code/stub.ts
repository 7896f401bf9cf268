import { either, pattern } from '../system/patterns.ts';
import type { Declaration, Stub } from './facts.ts';

const LONGEST_RESULT = 60;
const COMMENT_START = /(?:\/\/|#|\/\*+) ?/;
export const TODO = either([
  /\b(?:TODO|FIXME|XXX)\b|\b[Tt]odo:/,
  pattern`${COMMENT_START}[Tt]odo\b(?! (?!implement)[a-z])`,
  pattern`${COMMENT_START}(?:[Ss]tub|STUB|[Pp]laceholder)\b(?! (?!until|implementation|for now)[a-z])`,
  /구현\s?(?:예정|필요)|(?:추후|나중에)\s?구현/,
]);
export const NOT_IMPLEMENTED = either(
  [
    /not[\s_-]?(?:yet[\s_-]?)?(?:been )?implemented|unimplemented/,
    /not supported yet|implement me|to be implemented/,
    /미구현|구현되지\s?않|未实现|未實現|未実装/,
  ],
  'i',
);

/** Words that follow a function's name. */
export function describeStub(stub: Stub): string {
  switch (stub.code) {
    case 'empty':
      return 'its body is empty';
    case 'logs':
      return 'its body only logs';
    case 'unwritten':
      return 'its body only throws "not implemented"';
    case 'gives-up':
      return 'its body always ends by throwing "not implemented"';
    case 'throws':
      return 'its body only throws beside a TODO';
    case 'constant':
      return 'its body only returns a constant beside a TODO';
    case 'argument':
      return 'its body only returns its argument beside a TODO';
    case 'faked':
      return `its body fakes its result, and says "${stub.admission}"`;
    case 'fixed':
      return `its body ignores its arguments and always returns \`${stub.result}\``;
    case 'unset':
      return 'it has the type of a function, but no value';
  }
}

/** The stub says so itself. An empty body, or one that logs, may have nothing more to do. */
export function isUnfinished(stub: Stub | undefined): boolean {
  return stub !== undefined && stub.code !== 'empty' && stub.code !== 'logs';
}

/** What a design says of a function whose result is meant to be the same each time. */
const ALWAYS = /\b(?:always|no-?op|null object|does nothing)\b|항상|常に|始终|总是/i;
const MEANS_FIXED = /\b(?:never|constant|fixed|default|empty|ignor\w+|unused|override|hook|stub)\b/i;
const HARD_CODED = /hard-?coded|하드 ?코딩/i;
const DISOWNS =
  /\b(?:no|not|never|instead|replac\w+|remov\w+|current\w*|avoid)\b|n't\b|금지|제거|대신|않|없|기존|현재/i;
/** In "0 for no lines", the value is one case among others. */
const CONDITION =
  /\b(?:if|when(?:ever)?|unless|otherwise|else|or|catch|except|for (?:no|an?|empty)|on (?:error|failure))\b|경우|[으이하되]면|如果|否则/i;
const SENTENCE_END = /(?<=\p{L}[.!]|\*\/)\s+/u;
/** Such a type is there to do nothing. */
const NULL_OBJECT = /^(?:Null|No[oO]p|Nop|Disabled|Empty|Always|Never|Allow[aA]ll|Deny[aA]ll)(?![a-z])/;

interface Designed {
  kind: string;
  source: string;
  /** The sentences outside its code block that are about it. */
  remarks?: string[];
}

/** Why code that is sound by itself is no implementation of the function that a design describes. */
export function placeholderFor({ kind, source, remarks = [] }: Designed, found: Declaration): Stub | undefined {
  if (kind !== 'function' || found.kind === 'type') return undefined;
  if (found.kind !== 'function') return found.isUnset ? { code: 'unset' } : undefined;
  const result = found.fixedResult;
  if (result === undefined || NULL_OBJECT.test(found.owner ?? '')) return undefined;
  const isMeant = [...source.split(SENTENCE_END), ...remarks].some(
    (said) => ALWAYS.test(said) || (!CONDITION.test(said) && (callsItFixed(said) || shows(said, result))),
  );
  return isMeant ? undefined : { code: 'fixed', result: result.replace(/\s+/g, ' ').slice(0, LONGEST_RESULT) };
}

function callsItFixed(said: string): boolean {
  return MEANS_FIXED.test(said) || (HARD_CODED.test(said) && !DISOWNS.test(said));
}

function shows(text: string, result: string): boolean {
  const shown = new Set(wordsAndNumbers(text));
  const parts = wordsAndNumbers(result);
  if (parts.length > 0) return parts.every((part) => shown.has(part));
  return text.replace(/[`s]/g, '').includes(`return ${result}`) || text.trimEnd().endsWith(`= ${result}`);
}

function wordsAndNumbers(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}
