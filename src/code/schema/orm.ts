import type { Declaration, FieldDeclaration, TypeDeclaration } from '../facts.ts';
import { type Expression, isOn, textOf } from '../syntax/expression.ts';
import type { Source } from '../syntax/source.ts';
import type { Column, Model, SchemaChange } from './change.ts';

/** A way in which code declares tables: as models, or as the steps of a migration. */
export interface Orm {
  /** Matches the paths of the files that can use it. */
  files: RegExp;
  /** Matches the text of every such file that does. */
  sign: RegExp;
  models?(source: Source): Model[];
  changes?(source: Source): SchemaChange[];
}

export function classesIn(source: Source): TypeDeclaration[] {
  return source.facts.declarations.filter((each) => each.kind === 'type');
}

export function fieldsOf(type: Declaration, source: Source): FieldDeclaration[] {
  return source.membersOf(type).filter((each) => each.kind === 'field');
}

/** The column of a model's field: under the name that the code gives it, or else the one that follows from its own. */
export function columnOf({ name: property, line }: { name: string; line: number }, name?: string): Column {
  return name ? { name, property, line } : { name: property, property, line, implied: true };
}

/** The column that holds the key of a related model. */
export function foreignKeyOf(field: { name: string; line: number }, name?: string): Column {
  return { ...columnOf(field, name), name: name ?? `${field.name}_id` };
}

/** A column that is a foreign key. */
export function referring(column: Column): Column {
  return { ...column, constraints: [{ kind: 'foreign key', columns: [column.name], line: column.line }] };
}

/** The table that an ORM makes for a many-to-many relation. Conventions decide its keys and indexes. */
export function joinTable(name: string, columns: string[], line: number): Model {
  const kinds = ['primary key', 'foreign key'] as const;
  const constraints = kinds.map((kind) => ({ kind, columns, line }));
  return { name, line, columns: columnsNamed(columns.join(' '), line), constraints };
}

/** The columns for these times, such as `createdAt`. An option of that name renames one or turns it off. */
export function stampColumns(stamps: string[], options: Map<string, Expression>, line: number): Column[] {
  return stamps
    .filter((stamp) => !options.has(stamp) || isOn(options.get(stamp)))
    .map((stamp) => columnOf({ name: textOf(options.get(stamp)) ?? stamp, line }));
}

export function columnsNamed(names: string, line: number): Column[] {
  return names.split(' ').map((name) => columnOf({ name, line }));
}
