import type { Declaration } from '../../code/facts.ts';
import { dedent, lineEnd, lineStart } from '../../code/syntax/blocks.ts';
import type { Lexicon } from '../../code/syntax/lexicon.ts';
import { withoutComments } from '../../code/syntax/lexicon.ts';
import { closeOf } from '../../code/syntax/words.ts';
import { escapePattern } from '../../system/patterns.ts';
import { withDefaults } from './defaults.ts';
import type { Signature } from './dialects/dialect.ts';
import { codeAt, type EditedFile } from './source.ts';
import type { Step } from './step.ts';

const TAKES_DEFAULTS = /^(?:javascript|typescript|python)$/;

/** The signature of a step's function, from its claim or else from the design's text. */
export function designedSignature(
  step: Step,
  design: string,
  { dialect, language: { id, lexicon } }: EditedFile,
): Signature | undefined {
  const claim = step.claim && 'declaration' in step.claim ? step.claim : undefined;
  const spans = design.match(/(?<=`)[^`\n]+(?=`)/g) ?? [];
  const isBare = step.takesNothing || step.access === 'getter';
  const texts = [claim ? dedent(claim.source) : '', ...spans, isBare ? `${step.name}()` : ''];
  const names = step.isConstructor && step.owner ? [step.name, step.owner] : [step.name];
  const all = texts
    .flatMap((text) => names.flatMap((name) => signatureIn(text, name, lexicon) ?? []))
    .filter(({ before }) => !/\bclass $/.test(before));
  // Prose that adds a parameter may give the old signature first.
  const found =
    claim?.source.includes('`') === false ? all[0] : (all.findLast((each) => isGrown(all[0], each)) ?? all[0]);
  const result = claim?.declaration.kind === 'function' ? claim.declaration.type : undefined;
  if (!found) return undefined;
  const mark = (step.access && dialect.accessMarks?.[step.access]) ?? '';
  const isMarked = found.before.includes(mark) || found.before.startsWith('@');
  const defaults = TAKES_DEFAULTS.test(id) && step.defaults;
  const parameters = defaults ? withDefaults(found.parameters, defaults, id === 'python') : found.parameters;
  const before = (isMarked ? '' : mark) + found.before;
  return { ...found, before, parameters, name: step.name, owner: step.owner, result };
}

function isGrown(first: Signature | undefined, { parameters }: Signature): boolean {
  return parameters.startsWith(`${first?.parameters}, `);
}

function signatureIn(text: string, name: string, lexicon: Lexicon): Signature | undefined {
  const code = withoutComments(text, lexicon);
  const list = parameterList(code, name, lexicon);
  if (!list) return undefined;
  const parameters = code.slice(list.open + 1, list.close - 1);
  // An example of a call is no signature.
  if (/(?:^|,)\s*["'\d]|^\s*\.\.\.\s*$/.test(parameters.replace(/[[{(][^[\]{}()]*[\]})]/g, '_'))) return undefined;
  const lead = code.slice(lineStart(code, list.start), list.start).replace(/^.*`|\w+\.$/g, '');
  const decorators = code.slice(0, lineStart(code, list.start)).match(/^@.*\n/gm) ?? [];
  const after = code.slice(list.close, lineEnd(code, list.close)).split(/[{;`|]|=>| = /)[0] ?? '';
  return {
    before: `${decorators.join('')}${lead.trimStart()}${list.isAsync ? 'async ' : ''}`,
    name,
    generics: list.generics,
    parameters: parameters.replace(/\s+/g, ' ').trim().replace(/,$/, ''),
    after: after.trimEnd(),
  };
}

/** Finds `name(...)`, also as `name = async (...)`. */
function parameterList(code: string, name: string, lexicon: Lexicon) {
  const between = '\\??(<[^()\\n]{0,200}>|\\[[^()\\n]{0,200}\\])?(?: ?[:=] (async )?(?:function ?)?| ?)\\(';
  const match = new RegExp(`(?<![\\p{L}\\p{N}_$])${escapePattern(name)}${between}`, 'u').exec(code);
  if (!match) return undefined;
  const open = match.index + match[0].length - 1;
  const close = closeOf(code, open, lexicon);
  return close ? { start: match.index, open, close, generics: match[1] ?? '', isAsync: Boolean(match[2]) } : undefined;
}

/** A function's text up to where its statements begin, as it stands or with other parameters. */
export function openingOf({ text, language }: EditedFile, declaration: Declaration, parameters?: string) {
  if (declaration.kind !== 'function' || !declaration.body) return undefined;
  const { span, body, name } = declaration;
  const head = withoutComments(codeAt(text, { start: span.start, end: body.start }), language.lexicon).trimEnd();
  const docstring = /^"""[\s\S]*?"""/.exec(text.slice(body.start, body.end))?.[0];
  const opening = docstring
    ? codeAt(text, { start: span.start, end: body.start + docstring.length })
    : `${head}${text[body.start] === '{' ? ' {' : ''}`;
  const list = parameterList(opening, name, language.lexicon);
  if (parameters === undefined || !list) return opening;
  const receiver = /^(?:self|cls)\b/.exec(opening.slice(list.open + 1))?.[0];
  const all = [receiver && !parameters.startsWith(receiver) ? receiver : '', parameters].filter(Boolean).join(', ');
  return `${opening.slice(0, list.open + 1)}${all}${opening.slice(list.close - 1)}`;
}

/** An opening up to its first parameter, which leaves the parameters to the model. */
export function untilParameters(opening: string, name: string, lexicon: Lexicon): string {
  const list = parameterList(opening, name, lexicon);
  if (!list) return opening;
  // Ending on a name rather than on a bracket keeps the model's next token whole.
  return opening.slice(0, list.open) + (/^\(\w+/.exec(opening.slice(list.open))?.[0] ?? '');
}
