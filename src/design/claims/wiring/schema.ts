import type { Column, Constraint, SchemaChange } from '../../../code/schema/change.ts';
import { readPrisma } from '../../../code/schema/prisma.ts';
import { readSql } from '../../../code/schema/sql.ts';
import { applyChanges } from '../../../code/schema/tables.ts';
import type { CodePassage, Passage, TablePassage } from '../../sections/passage.ts';
import { oneOf } from '../../word-lists.ts';
import { type ColumnClaim, type ConstraintClaim, plain, type TableClaim } from './claim.ts';
import { indexesIn } from './model-snippets.ts';

const COLUMN_TITLE = /^(?:column(?: name)?|(?:컬럼|칼럼) ?(?:명|이름)?|列名?|カラム名?|kolom)$/i;
const TABLE_TITLE = /^(?:table(?: name)?|테이블 ?명?|表名?|テーブル名?|tabel)$/i;
const SQL_TYPE_NAME = oneOf(String.raw`
  n?(?:var)?char, \w*text, (?:big|small|tiny)?(?:int|serial), integer, uuid, bool(?:ean)?, timestamp\w*, date(?:time)?
  time, numeric, decimal, real, float, double, jsonb?, blob, bytea, enum`);
const SQL_TYPE = new RegExp(String.raw`^${SQL_TYPE_NAME}\b`, 'i');
/** What no programming language calls a type. */
const ONLY_SQL = /\b(?:VARCHAR|SERIAL|BIGSERIAL|TIMESTAMPTZ|JSONB|NOT NULL|PRIMARY KEY|PK|FK)\b/i;
const TABLE_WORD = /\btables?\b|테이블|表|テーブル|\btabel\b/i;
const OTHER_STORE = /dynamo|mongo|firestore|\b(?:collection|parquet|csv|excel|sheet|dataframe)\b|컬렉션|엑셀/i;
const WAY_BACK =
  /(?:rollback|롤백|\bdown(?= migration))(?: migration| script| sql| 스크립트)?\P{L}*$|^\P{L}*(?:rollback|롤백|down)\b/iu;
const IDENTIFIER = /^[A-Za-z_]\w*$/;

type Step = SchemaChange & { passage: Passage };

/** The tables, columns and constraints that are left once all the design's statements, models and column tables are applied. */
export async function schemaClaims(
  passages: readonly Passage[],
): Promise<(TableClaim | ColumnClaim | ConstraintClaim)[]> {
  const steps: Step[] = [];
  for (const passage of passages.filter(({ removed }) => !removed)) {
    if (passage.kind === 'table') steps.push(...columnsListedIn(passage).map((change) => ({ ...change, passage })));
    if (passage.kind !== 'code') continue;
    for (const change of [...changesIn(passage), ...(await indexesIn(passage))]) steps.push({ ...change, passage });
  }
  const sections = steps.map(({ passage }) => passage.section);
  const { tables, removals } = applyChanges(steps.map((step, index) => ({ ...step, file: String(index) })));
  const place = ({ file, line }: { file: string; line: number }) => ({ line, section: sections[Number(file)] ?? [] });
  const created = new Set(
    steps.flatMap((step) =>
      step.action === 'create' || step.action === 'add'
        ? step.columns.map(({ name }) => `${step.table}.${name}`).concat(step.action === 'create' ? step.table : [])
        : [],
    ),
  );
  const kept = tables.flatMap((table) => [
    ...(table.partial
      ? []
      : [{ ...tableClaim(table.name, place(table)), ...(mayBeModel(table.columns) && { loose: true }) }]),
    ...table.columns.map((column) => ({
      ...columnClaim(table.name, column.name, place(column)),
      ...(isLoose(column) && { loose: true }),
      traits: { type: column.type, required: column.required, default: column.default },
    })),
    ...table.constraints.filter(isWorthAnItem).map((each) => constraintClaim(table.name, each, place(each))),
  ]);
  // What the design both makes and drops is a step on the way, or its way back.
  const gone = removals
    .map((removal) =>
      removal.column
        ? columnClaim(removal.table, removal.column, place(removal))
        : tableClaim(removal.table, place(removal)),
    )
    .filter(({ name }) => !created.has(name));
  return [...kept, ...gone.map((claim) => ({ ...claim, removed: true }))];
}

/** Only SQL spells names as the database does. */
function isLoose({ implied, property }: Column): boolean {
  return implied === true || property !== undefined;
}

/** A model that only gains a relation shows no column. */
function mayBeModel(columns: Column[]): boolean {
  return columns.length === 0 || columns.some(isLoose);
}

type Place = Pick<TableClaim, 'line' | 'section'>;

function tableClaim(table: string, place: Place): TableClaim {
  return { kind: 'table', id: `table:${table.toLowerCase()}`, name: table, table, ...place };
}

function columnClaim(table: string, column: string, place: Place): ColumnClaim {
  const name = `${table}.${column}`;
  return { kind: 'column', id: `column:${name.toLowerCase()}`, name, table, column, ...place };
}

/** Every table has a key of one column. */
function isWorthAnItem({ kind, columns }: Constraint): boolean {
  return columns.length > (kind === 'primary key' ? 1 : 0);
}

function constraintClaim(table: string, constraint: Constraint, place: Place): ConstraintClaim {
  const { kind, name: given, columns } = constraint;
  const subject = `${table} (${columns.join(', ')})`;
  const name = [kind, given, 'on', subject].filter(Boolean).join(' ');
  return { kind: 'constraint', id: `constraint:${kind} ${subject.toLowerCase()}`, name, table, constraint, ...place };
}

function changesIn({ tag, text, line, leadIn }: CodePassage): SchemaChange[] {
  if (tag === 'prisma' || (!tag && /^model \w+ \{/m.test(text))) {
    return readPrisma(text, line).flatMap(({ name, table = name, line, columns, constraints = [] }): SchemaChange[] => [
      { action: 'create', table, line, columns },
      ...constraints.map((constraint) => ({ action: 'constrain' as const, table, line, constraint })),
    ]);
  }
  if (WAY_BACK.test(leadIn) || !/(?:create|alter|drop|rename) /i.test(text)) return [];
  if (/sql|^$|^(?:postgres|psql|ddl|text)/.test(tag)) return readSql(text, line);
  // In a program, each statement stands in a string of its own.
  const strings = text.matchAll(/("""|'''|["`])\s*((?:CREATE|ALTER) (?:TABLE|(?:UNIQUE )?INDEX)[\s\S]*?)(?:\1|$)/g);
  return [...strings].flatMap((match) => {
    const start = match.index + match[0].search(/[CA]/);
    return readSql(match[2] ?? '', line + text.slice(0, start).split('\n').length - 1);
  });
}

/** A table of columns, with the name of its own table in a column or in the heading above. */
function columnsListedIn(passage: TablePassage): SchemaChange[] {
  const titles = passage.header.map(plain);
  const rows = passage.rows.map(({ cells, line }) => ({ cells: cells.map(plain), line }));
  const tableAt = titles.findIndex((title) => TABLE_TITLE.test(title));
  const titled = titles.findIndex((title) => COLUMN_TITLE.test(title));
  const columnAt = titled < 0 && tableAt < 0 ? 0 : titled;
  const typed = rows.filter(({ cells }) =>
    cells.some((cell, at) => at !== columnAt && at !== tableAt && SQL_TYPE.test(cell)),
  );
  const caption = [passage.leadIn.length < 120 ? passage.leadIn : '', passage.section.at(-1) ?? ''];
  const isOfDatabase =
    titled >= 0 ||
    (rows.some(({ cells }) => ONLY_SQL.test(cells.slice(1).join(' '))) &&
      caption.some((each) => TABLE_WORD.test(each) || /`?[a-z]+(?:_[a-z]+)*s\b/.test(each)));
  const isOfOtherStore = OTHER_STORE.test(caption.join().replace(/`[^`]*`/g, ''));
  if (columnAt < 0 || !isOfDatabase || 2 * typed.length < rows.length || isOfOtherStore) return [];

  // A sentence may quote a column or a type. It names the table only if it says so, or says little else.
  const captioned = caption
    .filter((each) => TABLE_WORD.test(each) || each.length < 40 || each !== passage.leadIn)
    .map(tableNamedIn)
    .find(Boolean);
  const isWhole =
    tableAt < 0 && rows.some(({ cells }) => cells[columnAt] === 'id' || /\bPK\b|PRIMARY KEY/i.test(cells.join(' ')));
  let table = captioned;
  return rows.flatMap(({ cells, line }): SchemaChange[] => {
    table = cells[tableAt] || table;
    const names = (cells[columnAt] ?? '').split(/ ?[,/] ?/).map((name) => name.replace(/ ?\(.*/, ''));
    const columns = names
      .filter((name) => IDENTIFIER.test(name))
      .map((name) =>
        listedColumn(
          name,
          cells.filter((_, at) => at !== columnAt && at !== tableAt),
          line,
        ),
      );
    const isDropped = cells.some((cell, at) => at !== columnAt && /^(?:drop(?:ped)?|removed?|삭제|제거)$/i.test(cell));
    if (!table || !IDENTIFIER.test(table) || isDropped) return [];
    return [{ action: isWhole ? 'create' : 'add', table, line: passage.line, columns }];
  });
}

/** Only what a row says in SQL's own words, at the start of a cell or in a list of such words. */
function listedColumn(name: string, cells: string[], line: number): Column {
  const remarks = cells.flatMap((cell) => cell.split(/, (?=[A-Z])/));
  const type = remarks.find((remark) => /^\w+(?: ?\([\d, ]+\))?$/.test(remark) && SQL_TYPE.test(remark));
  const constraints: Constraint[] = remarks.includes('UNIQUE') ? [{ kind: 'unique', columns: [name], line }] : [];
  return { name, line, implied: true, type, required: remarks.includes('NOT NULL'), constraints };
}

/** `orders` in "3.1 `orders`", "Table: orders", "orders 테이블" or "2. orders (new)". */
function tableNamedIn(caption: string): string | undefined {
  const words = plain(caption).replace(/^[\d. ]+/, '');
  const patterns = [
    /^(?:table|테이블)[ :]+(?:\w+\.)?([A-Za-z_]\w*) ?(?:$|[(:—-])/i,
    /\b(?!(?:junction|join|pivot|lookup) )([A-Za-z_]\w*) ?(?:table\b|테이블|表)/i,
    /^([a-z_]\w*) ?(?:$|[(:—-])/,
  ];
  const quoted = /`(?:public\.)?([A-Za-z_]\w*)`/.exec(caption)?.[1];
  const name = quoted ?? patterns.map((pattern) => pattern.exec(words)?.[1]).find(Boolean);
  return name && !/^(?:the|new|this|a|database|db|following|existing|main|columns?|schema)$/i.test(name)
    ? name
    : undefined;
}
