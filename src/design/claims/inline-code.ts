import type { Declaration, Parameter } from '../../code/facts.ts';

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const MODIFIERS =
  '(?:(?:export|default|public|private|protected|static|async|pub|suspend|override|abstract|function|def|fn|func|fun) )*';
const FUNCTION = new RegExp(
  String.raw`^(${MODIFIERS})(?:[\w<>[\],?]+ )?(?:(${NAME})(?:\.|#|::))?(${NAME}[?!]?)(?:<[^()]*>)? ?\((.*)$`,
  'u',
);
const TYPE = /^(?:(?:export|public|pub|abstract|data) )*(class|interface|struct|enum|type|trait|protocol) ([A-Z]\w*)/;
const CONSTANT = /^(?:export )?(?:const )?([A-Z][A-Z\d]*(?:_[A-Z\d]+)*)(?:: ?([\w[\]<>]+))?(?: ?= ?(.+))?$/;
const PARAMETER = new RegExp(
  String.raw`^(\.{3}|\*{1,2})?(?:[\w<>[\],?]+ )?(${NAME})(\?)?(?: ?: ?([^=]+(?:=>[^=]+)*?))?( ?=.+)?$`,
  'u',
);
const COMMIT_SUBJECT = /^(?:feat|fix|refactor|chore|docs|test|perf|build|ci|style)\([\w-]+\): [\w.-]+ \p{L}/u;
const RESULT = /^ ?(?::|->|→|=>) ?(.+?)[;:]?$/;

/** What a piece of inline code declares, in any language: `slugify(text, max?): string`, `class Cart`, `MAX = 3`. */
export function inlineDeclaration(code: string): Declaration | undefined {
  if (code.length > 400 || COMMIT_SUBJECT.test(code)) return undefined;
  const common = { line: 1, span: { start: 0, end: code.length }, exported: true };
  const [, keyword, typeName] = TYPE.exec(code) ?? [];
  if (typeName) {
    const form = /interface|trait|protocol/.test(keyword ?? '') ? 'interface' : 'class';
    return { ...common, kind: 'type', name: typeName, form, bases: [] };
  }
  const [, constant, type, value] = CONSTANT.exec(code) ?? [];
  if (constant) return { ...common, kind: 'constant', name: constant, type, value };

  const [, modifiers, owner, name, rest = ''] = FUNCTION.exec(code.replace(/^new (?=[A-Z])/, '')) ?? [];
  const { pieces, after } = splitArguments(rest);
  if (!name || after === undefined || (after && !RESULT.test(after)) || /^(?:await|return) /.test(code))
    return undefined;
  const written = pieces.filter((piece) => !/^(?:self|cls|&(?:mut )?self|\*|\/|\.{3}|…|)$/.test(piece));
  const parameters = written.flatMap((piece) => parameterOf(piece) ?? []);
  // A literal or an expression among the arguments makes it a call.
  if (parameters.length < written.length) return undefined;
  const ownerless = (!owner && !/export|function/.test(modifiers ?? '')) || undefined;
  return { ...common, kind: 'function', name, owner, ownerless, parameters, type: RESULT.exec(after)?.[1] };
}

/** Splits what follows an opening parenthesis at its commas. `after` is undefined if it never closes. */
function splitArguments(text: string): { pieces: string[]; after?: string } {
  const pieces: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[=-]>|[()[\]{}<>,]/g)) {
    if (depth === 0 && (mark === ',' || mark === ')')) {
      pieces.push(text.slice(from, index).trim());
      from = index + 1;
      if (mark === ')') return { pieces, after: text.slice(from).replace(/;$/, '') };
    } else if ('([{<'.includes(mark)) depth++;
    else if (')]}>'.includes(mark)) depth--;
  }
  return { pieces };
}

function parameterOf(text: string): Parameter | undefined {
  if (text.startsWith('{')) return /['"]/.test(text) ? undefined : { name: '' };
  const [, rest, name, question, type, fallback] = PARAMETER.exec(text.replace(/^\[(\w+)\]$/, '$1?')) ?? [];
  if (!name || /^(?:true|false|null|nil|none|undefined|this)$/i.test(name)) return undefined;
  return {
    name,
    type: type?.trim(),
    optional: Boolean(question || fallback) || undefined,
    rest: Boolean(rest) || undefined,
  };
}

/** It has no parameters, result or value. */
export function isBare(declaration: Declaration): boolean {
  if (declaration.kind === 'function') return !declaration.parameters?.length && !declaration.type;
  return declaration.kind === 'type';
}
