import { UNKNOWN } from '../syntax/expression.ts';

/** A segment that stands for any one, whatever its parameter is called. */
export const PARAMETER = '{}';
/** A parameter that may be left out. */
export const OPTIONAL = '{?}';
/** Takes the rest of the path. */
export const REST = '{*}';

/** What every service has before its paths, and designs often leave out. */
export function isBaseSegment(segment: string): boolean {
  return /^(?:api|rest|v\d+(?:\.\d+)?|v\{\})$/.test(segment);
}

export function isLiteral(segment: string): boolean {
  return ![PARAMETER, OPTIONAL, REST, UNKNOWN].includes(segment);
}

/** The segments of a path, in the notation of any framework or design. */
export function segmentsOf(path: string): string[] {
  return path
    .replace(/\{([\w*]+)[:=](?:[^{}]|\{[^{}]*\})*?(\??)\}/g, '{$1$2}')
    .split('/')
    .filter((segment) => segment !== '' && segment !== '{$}')
    .map(normalised);
}

function normalised(segment: string): string {
  if (segment.includes(UNKNOWN)) return UNKNOWN;
  if (/^(?:\*|\{\*|\[\[?\.\.\.|<path:)|\.\.\.\}$|^:\w+[*+]$/.test(segment)) return REST;
  if (/^(?::\w+\?|\{\w+\?\}|\[\[\w+(?:=\w+)?\]\])$/.test(segment)) return OPTIONAL;
  return segment.replace(/^:\w+(?:\(.*\)|\{.*\})?|\$?\{[^{}]*\}|<[^<>]*>|\[[^[\]]*\]/g, PARAMETER);
}

/** The parts as one path, with single slashes. */
export function joinPath(...parts: string[]): string {
  return `/${parts.join('/').split('/').filter(Boolean).join('/')}`;
}
