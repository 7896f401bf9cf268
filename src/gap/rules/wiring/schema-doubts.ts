import { filesThatMayDeclare } from '../../../code/graph/declarations.ts';
import type { OwnCode } from '../../../code/own-code.ts';
import type { Schema } from '../../../code/schema/tables.ts';
import { folded, singular } from '../../../code/spelling.ts';
import type { ColumnClaim, ConstraintClaim, TableClaim } from '../../../design/claims/wiring/claim.ts';
import { either } from '../../../system/patterns.ts';
import type { Reason } from '../../reasons.ts';

/** Ways of declaring tables that pdca does not read. */
const OTHER_ORM = either([
  /\bjetbrains\.exposed\b|\buse Ecto\.(?:Migration|Schema)\b|\bentgo\.io\b|\bsea_orm(?:_migration)?::/,
  /\b(?:from|import) (?:peewee|tortoise)\b|\bpackage:drift\/|\bimport (?:Fluent|GRDB)\b/,
]);
const CLIENT_CODE = /\.(?:[jt]sx?|py|dart|svelte|vue)$/;

/**
 * Why a table that nothing here creates may exist all the same. Each reason needs code that names it, so that what was
 * never built stays a gap. `isCreated`: the design creates the table, and does not only add to it.
 */
export function doubtAboutTable(
  claim: TableClaim | ColumnClaim | ConstraintClaim,
  isCreated: boolean,
  schema: Schema,
  code: OwnCode,
): Reason | undefined {
  if (!isCreated && claim.kind === 'column' && code.index.mentioning(claim.column).length === 0) return undefined;
  const caller = hostedCaller(claim.table, code);
  if (caller && isPartOfSchema(schema, code)) return { code: 'hosted-table', file: caller };
  // The code indexes or alters it, so a framework may make it of a class.
  const isAltered = schema.tables.some(({ name, partial }) => partial && name === claim.table);
  const [model] =
    isAltered && /^[A-Z][a-z]/.test(claim.table) ? filesThatMayDeclare(code.index, claim.table, undefined, true) : [];
  if (model) return { code: 'unread-schema', file: model };
  const stem = singular(folded(claim.table));
  const file = code
    .files(/\.(?:kt|exs?|go|rs|py|dart|swift)$/, OTHER_ORM)
    .find((path) => wordsIn(code.text(path)).has(stem));
  return file ? { code: 'unread-schema', file } : undefined;
}

/** A file that queries a table of a hosted database, whose schema need not be in the project. */
function hostedCaller(table: string, code: OwnCode): string | undefined {
  if (!/^\w+$/.test(table)) return undefined;
  const query = new RegExp(`\\.(?:from|table)\\(\\s*["']${table}["']`);
  return code.files(CLIENT_CODE, /supabase/i).find((path) => query.test(code.text(path)));
}

/** The project keeps no schema, or its migrations alter a hosted table that none of them creates. */
function isPartOfSchema({ tables }: Schema, code: OwnCode): boolean {
  // An index alone may be the browser's, in IndexedDB.
  if (tables.every(({ columns }) => columns.length === 0) && code.files(/\.sql$/).length === 0) return true;
  return tables.some(({ name, partial }) => partial && hostedCaller(name, code));
}

function wordsIn(text: string): Set<string> {
  return new Set(text.match(/\w+/g)?.map((word) => singular(folded(word))));
}
