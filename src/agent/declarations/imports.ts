import type { Declaration } from '../../code/facts.ts';
import { leadStart, lineEnd, lineStart } from '../../code/syntax/blocks.ts';
import { freeNamesIn, wordsIn } from '../../code/syntax/words.ts';
import { escapePattern } from '../../system/patterns.ts';
import type { Habits } from './dialects/dialect.ts';
import { type EditedFile, topLevel, withText } from './source.ts';

/** What must stay above the imports: a shebang, a docstring, a directive, a package. */
const HEADER =
  /^(?:\s*(?:#!.*|"""[\s\S]*?"""|['"]use \w+['"];?|<\?php|<script.*|from __future__ .*|package .*|namespace .*;|#pragma .*|#ifndef .*\n#define .*)\n)*/;
/** The two forms of import that can list several names. */
const LISTING = /^(from \S+ import |(?:import (?:type )?|const )\{ )([^}]*?)( \}.*|)$/;

/** What another of the project's files exports. */
export interface Offered {
  home: EditedFile;
  declaration: Declaration;
  /** Its file is more than a neighbour, so that it goes before a namesake in the standard library. */
  isMeant: boolean;
}

/** Keeps the imports that the agent adds to one file in step with the code that needs them. */
export class ImportKeeper {
  readonly #habits: Habits;
  /** The names that the file could use before the agent came. */
  readonly #inherited: Set<string>;
  readonly #offered = new Map<string, string>();
  readonly #added = new Set<string>();

  constructor(original: EditedFile, habits: Habits) {
    this.#habits = habits;
    this.#inherited = freeNamesIn(original.text, original.language.lexicon);
  }

  /** Remembers how a model would import these names. */
  offer(imports: Map<string, string> = new Map()): void {
    for (const [name, line] of imports) this.#offered.set(name, line);
  }

  /** `elsewhere` has what the project's other `files` declare. */
  async settle(source: EditedFile, elsewhere: Map<string, Offered>, files: string[]) {
    const bare = await withText(source, this.#withoutAdded(source.text));
    const { facts, text } = bare;
    const known = new Set([
      ...topLevel(bare).map(({ name }) => name),
      ...facts.imports.flatMap(({ names }) => names.map(({ local }) => local)),
    ]);
    const lines = [...freeNamesIn(text, bare.language.lexicon)]
      .filter((name) => !known.has(name) && !this.#inherited.has(name))
      .flatMap((name) => this.#lineFor(name, bare, elsewhere.get(name), files) ?? []);
    const present = new Set(text.split('\n').map((line) => line.trim()));
    const needed = merge(lines).filter((line) => !present.has(line));
    for (const line of needed) this.#added.add(line);
    return withText(source, withImports(bare, needed));
  }

  #lineFor(name: string, source: EditedFile, found: Offered | undefined, files: string[]): string | undefined {
    const [{ dialect }, habits] = [source, this.#habits];
    const own =
      found && !isLocal(name, source)
        ? dialect.projectImport?.(found.declaration, found.home.path, source, habits)
        : undefined;
    if (found?.isMeant) return own;
    const usual = this.#offered.get(name) ?? dialect.standardImport?.(name, source, habits);
    if (usual !== undefined || dialect.isBuiltIn?.(name)) return usual;
    return own ?? dialect.moduleImport?.(name, files, source, habits);
  }

  #withoutAdded(text: string): string {
    const lines = text.split('\n');
    const kept = lines.filter((line) => !this.#added.has(line));
    if (kept.length === lines.length) return text;
    const rest = kept.join('\n');
    const header = HEADER.exec(rest)?.[0] ?? '';
    return header + rest.slice(header.length).replace(/^\n+/, header && '\n');
  }
}

/** A variable, a parameter or a member that only shares its name with a declaration elsewhere. */
function isLocal(name: string, { text, facts }: EditedFile): boolean {
  const declares = (each: Declaration) =>
    each.kind === 'function' && each.parameters?.some((parameter) => parameter.name === name);
  const isUsed =
    new RegExp(`(?<![\\w.]|def )${escapePattern(name)}\\((?!.*\\{$)`, 'm').test(text) || /^[A-Z]/.test(name);
  const isMember = facts.declarations.some((each) => each.name === name);
  const isAssigned = new RegExp(`(?<![\\w.])${escapePattern(name)} =(?!=)|\\bfor ${escapePattern(name)} in`).test(text);
  return facts.declarations.some(declares) || isAssigned || (isMember && !isUsed);
}

function merge(lines: string[]): string[] {
  const merged = new Map<string, string[]>();
  for (const line of new Set(lines)) {
    const [, before, names, after] = LISTING.exec(line) ?? [];
    const key = names ? `${before}\0${after}` : line;
    merged.set(key, [...(merged.get(key) ?? []), names ?? '']);
  }
  const isFrom = (line: string) => Number(wordsIn(line)[0] === 'from');
  return [...merged]
    .map(([key, names]) => key.replace('\0', () => names.sort().join(', ')))
    .sort((a, b) => isFrom(a) - isFrom(b) || a.localeCompare(b));
}

export function withImports(source: EditedFile, lines: string[]): string {
  const { text, facts, dialect } = source;
  if (lines.length === 0) return text;
  const first = topLevel(source)[0]?.span.start ?? text.length;
  const last = facts.imports.findLast(({ span }) => span.start < first && span.start === lineStart(text, span.start));
  if (last) {
    const end = lineEnd(text, last.span.end - 1);
    return `${text.slice(0, end)}\n${lines.join('\n')}${text.slice(end)}`;
  }
  const packageLine = text.search(/^package /m);
  const from = packageLine >= 0 && packageLine < leadStart(text, first) ? packageLine : 0;
  const header = text.slice(0, from) + (HEADER.exec(text.slice(from))?.[0] ?? '');
  const rest = text.slice(header.length).replace(/^\n+/, '');
  return `${header && `${header}\n`}${lines.join('\n')}${dialect.spacing ?? '\n\n'}${rest}`;
}
