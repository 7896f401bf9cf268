// One version of a test file, as the guards compare it with another.

import type { Declaration, Import, Span } from '../../code/facts.ts';
import { languageOf } from '../../code/languages/index.ts';
import { parseSource } from '../../code/parse.ts';
import { countBefore } from '../../code/syntax/collections.ts';
import { SCRIPT_LIKE } from '../../code/syntax/lexicon.ts';
import { readTests } from '../../code/tests/read-tests.ts';
import type { TestCase } from '../../code/tests/test-file.ts';
import { isSign, type Token, tokensOf } from './tokens.ts';

const QUOTED_CHARACTERS = 80;

export interface Reading {
  text: string;
  tokens: Token[];
  cases: TestCase[];
  imports: Import[];
  declarations: Declaration[];
  /** A snapshot, a fixture or a Gherkin file, of which every word is expected. */
  isData: boolean;
}

export async function readingOf(path: string, text: string): Promise<Reading> {
  const { imports = [], declarations = [] } = (await parseSource(path, text)) ?? {};
  return {
    text,
    imports,
    declarations,
    isData: !languageOf(path),
    tokens: withoutModuleNames(tokensOf(text, languageOf(path)?.lexicon ?? SCRIPT_LIKE), imports),
    cases: (await readTests(path, text))?.cases ?? [],
  };
}

/** `fines.fine(3)` asks what `fine(3)` does. */
function withoutModuleNames(tokens: Token[], imports: Import[]): Token[] {
  const whole = imports.flatMap(({ names }) => names.filter(({ imported }) => imported === '*'));
  const modules = new Set(['assert', ...whole.map(({ local }) => local)]);
  const isModule = (at: number) =>
    tokens[at]?.kind === 'word' && modules.has(tokens[at].text) && isSign(tokens[at + 1], '.');
  return tokens.filter((_, at) => !isModule(at) && !isModule(at - 1));
}

export const within = (tokens: readonly Token[], { start, end }: Span) =>
  tokens.slice(countBefore(tokens, start), countBefore(tokens, end));

export function outside({ tokens }: Reading, spans: readonly Span[]): Token[] {
  return tokens.filter((token) => !spans.some(({ start, end }) => start <= token.start && token.start < end));
}

export function wordsIn({ tokens }: Reading, span: Span): Set<string> {
  return new Set(within(tokens, span).flatMap(({ kind, text }) => (kind === 'word' ? text : [])));
}

/** The rest of the line from `start`, as a message quotes it. */
export function quoted({ text }: Reading, start: number): string {
  const line = /.*/.exec(text.slice(start))?.[0].trim() ?? '';
  return `\`${line.slice(0, QUOTED_CHARACTERS)}${line.length > QUOTED_CHARACTERS ? '…' : ''}\``;
}
