import type { Declaration, Span } from '../../code/facts.ts';
import type { Language } from '../../code/language.ts';
import { languageOf } from '../../code/languages/index.ts';
import { parseSource } from '../../code/parse.ts';
import { dedent, indentAt } from '../../code/syntax/blocks.ts';
import { withoutComments } from '../../code/syntax/lexicon.ts';
import type { Dialect, Text } from './dialects/dialect.ts';
import { dialectOf } from './dialects/index.ts';
import type { Target } from './step.ts';

/** A source file's text, with what it declares and how its language is written. */
export interface EditedFile extends Text {
  language: Language;
  dialect: Dialect;
}

/** Undefined when the agent cannot write the file's language. */
export async function readSource(path: string, text: string): Promise<EditedFile | undefined> {
  const language = languageOf(path);
  const dialect = language && dialectOf(language);
  const facts = await parseSource(path, text);
  return language && dialect && facts && { path, text, facts, language, dialect };
}

export async function withText(source: EditedFile, text: string): Promise<EditedFile> {
  return text === source.text ? source : ((await readSource(source.path, text)) ?? source);
}

/** Of namesakes, such as overloads, the one of the target's kind that has a body. */
export function findDeclaration({ facts }: Text, { kind, name, owner }: Target): Declaration | undefined {
  const rank = (each: Declaration) =>
    (each.kind === kind ? 4 : 0) + (each.local ? 0 : 2) + (each.kind === 'function' && each.body ? 1 : 0);
  const isExtension = (each: Declaration) => each.kind === 'type' && each.form === 'extension';
  return facts.declarations
    .filter((each) => each.name === name && each.owner === owner && !isExtension(each))
    .filter((each) => !each.local || kind === 'function')
    .sort((a, b) => rank(b) - rank(a))[0];
}

/** The same for two texts that differ only in comments and spacing. */
export function gistOf(path: string, text: string): string {
  const lexicon = languageOf(path)?.lexicon;
  return (lexicon ? withoutComments(text, lexicon) : text).replace(/(?<=\S)[ \t]+|\n(?=[ \t]*\n)/g, '');
}

export function topLevel({ facts }: Text): Declaration[] {
  return facts.declarations.filter((each) => !each.owner && !each.local);
}

/** The text of a span, moved to the left margin. */
export function codeAt(text: string, { start, end }: Span): string {
  return dedent(indentAt(text, start) + text.slice(start, end));
}

/** A head with these lines as its body. */
export function enclose({ open, close, indent, emptyBody }: Dialect, head: string, body = emptyBody ?? ''): string {
  return [head + open, ...(body ? body.split('\n').map((line) => line && indent + line) : []), close]
    .join('\n')
    .trimEnd();
}

/** Without those named like a parameter, since a design that has the word may mean only that. */
export function fieldsOf({ facts }: EditedFile, owner: string | undefined): string[] {
  const members = facts.declarations.filter((each) => owner && each.owner === owner);
  const parameters = members.flatMap((each) => (each.kind === 'function' && each.parameters) || []);
  const names = members.filter(({ kind }) => kind === 'field').map(({ name }) => name);
  return names.filter((name) => !parameters.some((each) => each.name === name));
}
