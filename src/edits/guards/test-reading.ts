// One version of a test file, as the guards compare it with another.

import { posix } from 'node:path';
import type { Declaration, Import, Span } from '../../code/facts.ts';
import { languageOf } from '../../code/languages/index.ts';
import { readLayer, USAGE } from '../../code/layers.ts';
import { parseSource } from '../../code/parse.ts';
import { countBefore, innermost, nested } from '../../code/syntax/collections.ts';
import { SCRIPT_LIKE } from '../../code/syntax/lexicon.ts';
import { readTests } from '../../code/tests/read-tests.ts';
import type { TestCase } from '../../code/tests/test-file.ts';
import { isTestPath } from '../../project/file-roles.ts';
import { isSign, type Token, tokensOf } from './tokens.ts';

const QUOTED_CHARACTERS = 80;
const TEST_HELPER = /^(?:conftest|helpers?)$/;
/** A path, or an alias of one, as opposed to a package. */
export const OWN_MODULE = /^(?:[.~#]|@\/)/;

/** The module that a name is imported from. */
interface Origin {
  from: string;
  /** It is no helper of the tests and, as far as its name tells, no library. */
  isProduct: boolean;
  /** What the file calls the module, if the name is read from it, as in `fines.fine`. */
  alias?: string;
}

export interface Reading {
  path: string;
  text: string;
  /** Without the names of modules, since `fines.fine(3)` asks what `fine(3)` does. */
  tokens: Token[];
  cases: TestCase[];
  imports: Import[];
  origins: Map<string, Origin[]>;
  declarations: Declaration[];
  functions: Span[];
  /** A snapshot, a fixture or a Gherkin file, of which every word is expected. */
  isData: boolean;
}

export async function readingOf(path: string, text: string): Promise<Reading> {
  const { imports = [], declarations = [] } = (await parseSource(path, text)) ?? {};
  const origins = new Map<string, Origin[]>();
  const modules = new Map<string, Origin>();
  for (const { from, names } of imports) {
    const origin = { from, isProduct: isProduct(from, path) };
    for (const { imported, local } of names) {
      origins.set(local, [origin]);
      const isModule = /^(?:\*|default)$/.test(imported) && /^\p{Ll}/u.test(local);
      if (isModule || local === 'assert') modules.set(local, { ...origin, alias: local });
    }
  }
  const all = tokensOf(text, languageOf(path)?.lexicon ?? SCRIPT_LIKE);
  const moduleAt = (at: number) =>
    all[at]?.kind === 'word' && isSign(all[at + 1], '.') ? modules.get(all[at].text) : undefined;
  for (const [at, { text: member }] of all.entries()) {
    const origin = moduleAt(at - 2);
    if (origin) origins.set(member, [...new Set(origins.get(member)).add(origin)]);
  }
  const tokens = all.filter((_, at) => !moduleAt(at) && !moduleAt(at - 1));
  const cases = (await readTests(path, text))?.cases ?? [];
  const functions = (await readLayer(USAGE, path, text))?.definitions ?? [];
  return { path, text, tokens, cases, imports, origins, declarations, functions, isData: !languageOf(path) };
}

function isProduct(from: string, importer: string): boolean {
  if (languageOf(importer)?.family === 'javascript')
    return OWN_MODULE.test(from) && !isTestPath(posix.join(from.startsWith('.') ? posix.dirname(importer) : '', from));
  const folder = /^\.(?!\.)/.test(from) ? posix.dirname(importer) : '';
  return !TEST_HELPER.test(from) && !isTestPath(posix.join(folder, `${from.replaceAll('.', '/')}.py`));
}

export const assertionsOf = ({ cases }: Reading) => cases.flatMap(({ assertions }) => assertions);

export const within = (tokens: readonly Token[], { start, end }: Span) =>
  tokens.slice(countBefore(tokens, start), countBefore(tokens, end));

export function outside({ tokens }: Reading, spans: readonly Span[]): Token[] {
  const sorted = nested(spans.toSorted((a, b) => a.start - b.start));
  return tokens.filter(({ start }) => !innermost(sorted, start));
}

export function namesWithin({ tokens }: Reading, span: Span): Set<string> {
  return new Set(within(tokens, span).flatMap(({ kind, text }) => (kind === 'word' ? text : [])));
}

/** The rest of the line from `start`, as a message quotes it. */
export function quoted({ text }: Reading, start: number): string {
  const line = /.*/.exec(text.slice(start))?.[0].trim() ?? '';
  return `\`${line.slice(0, QUOTED_CHARACTERS)}${line.length > QUOTED_CHARACTERS ? '…' : ''}\``;
}
