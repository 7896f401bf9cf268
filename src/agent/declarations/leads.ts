import { indent } from '../../code/syntax/blocks.ts';
import type { Lexicon } from '../../code/syntax/lexicon.ts';
import { escapePattern } from '../../system/patterns.ts';
import type { Angle } from './angles.ts';
import { untilParameters } from './signature.ts';
import type { EditedFile } from './source.ts';
import type { Step } from './step.ts';

/** The start of a docstring or of a line of comment. They can take a small model longer than the code. */
export const REMARKS: Record<Lexicon['comment'], RegExp> = {
  '#': /(?:: *\n[ \t]*r?["']|(?:\n[ \t]*|\): +)#)[^\n]*\n?$/,
  '//': /(?:\n[ \t]*|\{ )\/[/*][^\n]*\n?$/,
};
const OPENS_BLOCK = /(?:[{:]|""")$/;

/**
 * The start of a reply, which the model goes on from, so that it writes the declaration that was asked for.
 * `opening` is the function up to its first statement, where that is known.
 */
export function leadOf(step: Step, source: EditedFile | undefined, opening: string | undefined, angle: Angle): string {
  const fence = `\`\`\`${source?.language.tags[0] ?? ''}\n`;
  if (!source || step.kind !== 'function') return fence;
  const { dialect, language } = source;
  const holder = step.owner && dialect.methodsHead !== null && (dialect.methodsHead ?? dialect.typeHead)?.(step.owner);
  const wrap = (code: string) => fence + (holder ? `${holder}${dialect.open}\n${indent(code, dialect.indent)}` : code);
  const loosened = (head: string) => untilParameters(head, step.name, language.lexicon);
  if (!opening) {
    const bare = { before: '', name: step.name, generics: '', parameters: '', after: '', owner: step.owner };
    // Only the languages that name their constructors can start a function without knowing its types.
    return dialect.constructorName ? wrap(loosened(dialect.head(bare))) : fence;
  }
  // The compiler wants types that a design in prose does not give.
  if (dialect.needsTypes && /\(\w+[,)]/.test(opening)) return wrap(`${loosened(opening)}:`);
  const { remark, firstWord } = angle;
  if (!remark || !OPENS_BLOCK.test(opening)) return wrap(opening);
  const start = [`${language.lexicon.comment} ${remark}`, ...(firstWord ? [firstWord] : [])].join('\n');
  const margin = /\n([ \t]+)"""/.exec(opening)?.[1] ?? dialect.indent;
  return wrap(`${opening}\n${indent(start, margin)}`);
}

export function withoutRemark(reply: string, { remark }: Angle): string {
  return remark ? reply.replace(new RegExp(`\\n[ \\t]*(?:#|//) ${escapePattern(remark)}.*`), '') : reply;
}
