import { qualifiedName } from '../../code/facts.ts';
import { isForeignPath } from '../../project/file-roles.ts';
import type { Draft } from '../claim.ts';
import { findPaths } from '../paths.ts';
import type { Document } from '../sections/document.ts';
import type { TextPassage } from '../sections/passage.ts';
import { inlineDeclaration } from './inline-code.ts';
import { askedIn, isSpecDocument } from './task-claims.ts';

const LISTS_CODE = /^(?:Impact|What Changes)$/i;
/** The file stays. */
const TAKES_FROM = /\b(?:remove|delete|drop) .{1,100} from (`[^`]+`)/i;
const QUOTED = /`([\w.]+)(\(\))?`/g;
/** Spelt as only code is: `skipSpecs`, `MarkdownParser.parse`, `AI_TOOLS`. */
const IDENTIFIER = /[a-z][A-Z]|\w_\w/;

/**
 * The code that ticked tasks say they touched, and that a proposal says is affected. It was there before, so it would
 * only pad the rate of a design that declares something. It is all that some changes can be measured by.
 */
export function mentionsIn({ kind, passages }: Document): Draft[] {
  return passages.flatMap((passage) => {
    if (passage.kind !== 'item' && passage.kind !== 'paragraph') return [];
    if (kind === 'plan')
      return passage.section.some((title) => LISTS_CODE.test(title)) ? filesIn(passage.text, passage) : [];
    const asked =
      passage.task?.state === 'ticked' && (!passage.aside || passage.aside === 'tests') ? askedIn(passage) : '';
    const trimmed = (passage.task?.state === 'ticked' && !passage.aside && TAKES_FROM.exec(passage.text)?.[1]) || '';
    return [...filesIn(`${asked} ${trimmed}`, passage), ...namesIn(asked, passage)];
  });
}

function filesIn(text: string, { line, section }: TextPassage): Draft[] {
  return findPaths(text)
    .filter(({ path }) => !isForeignPath(path) && !isSpecDocument(path))
    .map(({ path }) => ({ kind: 'file', name: path, file: path, line, section, isTentative: true }));
}

function namesIn(text: string, { line, section }: TextPassage): Draft[] {
  return [...text.matchAll(QUOTED)].flatMap(([, name = '', call]) => {
    if (!(call || IDENTIFIER.test(name)) || /^[^A-Z].*\./.test(name) || findPaths(name, true).length > 0) return [];
    const isType = !call && /^[A-Z][^._]*$/.test(name);
    const declaration = inlineDeclaration(isType ? `class ${name}` : name) ?? inlineDeclaration(`${name}()`);
    if (!declaration) return [];
    const common = { line, section, from: 'text', task: 'ticked', isTentative: true, source: text } as const;
    return { ...common, kind: declaration.kind, name: qualifiedName(declaration), declaration };
  });
}
