// Every ORM has much the same words for what a column holds and for an index, so one reader serves them all.

import { folded, lastPart } from '../spelling.ts';
import { type Call, type Expression, isOff, itemsOf, nameOf, textOf } from '../syntax/expression.ts';
import type { Source } from '../syntax/source.ts';
import { COMPUTED, type Column, type Constraint, type ConstraintKind } from './change.ts';
import { familyOfType } from './column-types.ts';

/** Each matches a call, an annotation or an option, folded. */
const MARKS: [RegExp, ConstraintKind][] = [
  [/^(?:primary(?:key|(?:generated)?column)?|id|key|(?:big)?increments)$/, 'primary key'],
  [/^(?:unique(?:index)?|isunique|onetoone(?:field)?)$/, 'unique'],
  [/^(?:db)?index(?:ed)?$/, 'index'],
  [/^(?:foreignkey|references|constrained|manytoone|onetoone(?:field)?)$/, 'foreign key'],
];
const REQUIRED = /^(?:notnull(?:able)?|(?:is)?required|notblank)$/;
const NULLABLE = /^(?:null|nullable|allownull)$/;
const DEFAULT = /^(?:server|db|column)?default(?:to|value|now|random|fn)?$|^(?:autonow(?:add)?|usecurrent)$/;

/** The calls and options that describe a column. A call stands for its first argument. */
type Settings = [word: string, value: Expression | undefined][];

/**
 * A column with what these calls, annotations or tables of options say of it.
 * `column.required` is what holds where they say nothing.
 */
export function described(column: Column, parts: readonly Expression[], source: Source): Column {
  const settings = parts.flatMap(settingsIn);
  const written = (value: Expression | undefined) => value && source.text.slice(value.start, value.end).toLowerCase();
  const isSet = (word: RegExp) => settings.some(([key, value]) => word.test(key) && !isOff(value));
  const constraints = MARKS.filter(([word]) => isSet(word)).map(([, kind]) => ({
    kind,
    columns: [column.name],
    line: column.line,
  }));
  let { required } = column;
  // `nullable=None` asks for no NOT NULL, so here only `false` is off.
  const nullable = settings.filter(([key]) => NULLABLE.test(key));
  if (nullable.length > 0) required = nullable.every(([, value]) => written(value) === 'false');
  if (isSet(REQUIRED) || constraints.some(({ kind }) => kind === 'primary key')) required = true;
  const initial = settings.find(([key]) => DEFAULT.test(key));
  return {
    ...column,
    type: parts.flatMap(typeWordsIn).find(familyOfType) ?? column.type,
    required,
    default: initial && (textOf(initial[1]) ?? LITERAL.exec(written(initial[1]) ?? '')?.[0] ?? COMPUTED),
    constraints,
  };
}

const LITERAL = /^(?:true|false|-?\d+(?:\.\d+)?)$/;

function settingsIn(part: Expression): Settings {
  if (part.kind === 'table') return [...part.entries].map(([key, value]) => [folded(key), value]);
  if (part.kind !== 'call') return [];
  const options: Settings = [...part.options].map(([key, value]) => [folded(key), value]);
  const inner = part.args.filter(({ kind }) => kind === 'call').flatMap(settingsIn);
  return [[folded(part.name), part.args[0]], ...options, ...inner];
}

function typeWordsIn(part: Expression | undefined): string[] {
  if (part?.kind === 'table') return typeWordsIn(part.entries.get('type'));
  if (part?.kind === 'name') return [lastPart(part.name)];
  if (part?.kind !== 'call') return [];
  return /column$/i.test(part.name) ? part.args.flatMap(typeWordsIn) : [part.name];
}

/** Each matches the name of a call, folded. */
const CONSTRAINT_CALLS: [RegExp, ConstraintKind][] = [
  [/^(?:add|create|has)?(?:unique(?:constraint|index)?|alternatekey)$/, 'unique'],
  [/^(?:add|create|has|gin|compound)?index$/, 'index'],
  [/^(?:add|create|has)?foreign(?:key)?(?:constraint)?$/, 'foreign key'],
  [/^(?:add|create|has)?check(?:constraint)?$/, 'check'],
  [/^(?:add|create|has|composite)?(?:primary(?:key)?(?:constraint)?|key)$/, 'primary key'],
];

/** The index or constraint that a call declares. Its name and its columns are among the words of `span`. */
export function constraintOf(call: Call, source: Source, span: { start: number; end: number } = call): Constraint[] {
  const kind = CONSTRAINT_CALLS.find(([name]) => name.test(folded(call.name)))?.[1];
  if (!kind) return [];
  const code = source.text.slice(span.start, span.end);
  const isUnique = kind === 'index' && /\b(?:is)?unique(?!\W+false)/i.test(code);
  return [
    {
      kind: isUnique ? 'unique' : kind,
      name: textOf(call.options.get('name')),
      columns: wordsIn(code),
      line: call.line,
    },
  ];
}

/** The constraints among these calls, each with the rest of its chain: `index('by_name').on(table.name)`. */
export function constraintsAmong(calls: readonly Call[], source: Source): Constraint[] {
  const chains = new Map(calls.toReversed().map((call) => [call.start, call]));
  return calls.flatMap((call) => constraintOf(call, source, chains.get(call.start)));
}

/** Those that a list of lists, or of tables of options, declares: `unique_together`, `indexes: [...]`. */
export function constraintsListed(list: Expression | undefined, kind: ConstraintKind, source: Source): Constraint[] {
  const items = itemsOf(list);
  const entries = list && items.length > 0 && items.every((item) => textOf(item) || nameOf(item)) ? [list] : items;
  return entries.map(({ start, end, line }) => {
    const code = source.text.slice(start, end);
    return { kind: /\bunique\W+true/i.test(code) ? 'unique' : kind, columns: wordsIn(code), line };
  });
}

function wordsIn(code: string): string[] {
  return [...new Set(code.match(/[\p{L}_][\p{L}\d_]*/gu))];
}
