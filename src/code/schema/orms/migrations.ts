import { either } from '../../../system/patterns.ts';
import { folded, singular, snakeCase } from '../../spelling.ts';
import {
  argumentOf,
  type Call,
  chainOf,
  type Expression,
  entriesOf,
  isOff,
  isOn,
  itemsOf,
  nameOf,
  textOf,
  textsOf,
} from '../../syntax/expression.ts';
import type { Source } from '../../syntax/source.ts';
import type { Column, SchemaChange } from '../change.ts';
import { constraintOf, described } from '../declared.ts';
import { columnsNamed, joinTable, type Orm } from '../orm.ts';

/** The columns that one word adds to a table. */
const SHORTHANDS: Record<string, string> = {
  id: 'id',
  increments: 'id',
  uuid: 'uuid',
  timestamps: 'created_at updated_at',
  timestampstz: 'created_at updated_at',
  nullabletimestamps: 'created_at updated_at',
  softdeletes: 'deleted_at',
  softdeletestz: 'deleted_at',
  remembertoken: 'remember_token',
};
const DROPS_INDEX = /^drop(?:index|unique|constraint)$/;
const BUILDER = /^(?:t|table|batch\w*)$/;
/** What a table's builder does besides adding columns. */
const NOT_COLUMNS =
  /index|constraint|foreignkey|^(?:unique|primary|foreign|fulltext|comment|engine|charset|collation)$|^(?:change|alter|check|drop|rename|create)/;

/** The steps of Rails, Laravel, Alembic, Knex, Kysely, Sequelize, TypeORM and EF Core, whose words differ only in case. */
export const migrations: Orm = {
  files: /\.(?:rb|php|py|cs|[cm]?[jt]s)$/,
  sign: either([
    /(?:[Cc]reate|[Aa]lter|change|[Rr]ename|[Dd]rop)_?[Tt]able\b/,
    /(?:[Aa]dd|ensure|remove|[Dd]rop|[Rr]ename|alter)_?[Cc]olumn/,
    /(?:add|remove)_(?:reference|timestamps)|create_join_table|change_column/,
    /\b(?:[Aa]dd|[Cc]reate|remove|[Dd]rop)_?(?:[Ii]ndex|[Uu]nique|[Ff]oreign_?[Kk]ey|[Cc]heck_?[Cc]onstraint)/,
    /\bSchema::|\.schema\s*\.table\(/,
  ]),

  changes: (source) =>
    source
      .calls(/table|column|reference|timestamps|index|constraint|foreign_?key|^(?:create|rename|drop|dropIfExists)$/i)
      .sort((a, b) => a.line - b.line)
      .flatMap((call) => stepOf(call, source)),
};

function stepOf(call: Call, source: Source): SchemaChange[] {
  const texts = call.args.flatMap((each) => textOf(each) ?? []);
  // Alembic names a constraint before its table, often through `op.f()`.
  if (source.path.endsWith('.py') && /index|constraint|foreign/.test(call.name) && textOf(call.args[0])) texts.shift();
  const option = (...names: string[]) => names.map((name) => textOf(call.options.get(name))).find(Boolean);
  const description = call.args[0]?.kind === 'call' ? call.args[0].options : undefined;
  const table = option('table', 'table_name') ?? texts.shift() ?? option('name') ?? textOf(description?.get('name'));
  if (!table || !/^[\w.]+$/.test(table) || BUILDER.test(nameOf(call.receiver))) return [];
  const step = { table, line: call.line };
  const names = [...texts, option('name'), option('newName', 'new_column_name')].filter((name) => name !== undefined);
  const verb = verbOf(call);
  if (verb === 'createjointable') return [joined([table, ...texts], option('table_name'), call.line)];
  if (verb === 'createtable')
    return [
      { ...step, action: 'create', columns: declaredColumns(call, description, source) },
      ...call.args.flatMap((each) => (each.kind === 'call' ? constrained(table, each, source) : [])),
      ...blockSteps(table, call, source),
    ];
  if (/^(?:alter|change|batchalter)table$/.test(verb)) return blockSteps(table, call, source);
  if (verb === 'droptable') return [{ ...step, action: 'drop' }];
  if (verb === 'renametable') return [{ ...step, action: 'rename', to: names.at(-1) ?? table }];
  if (isBuilt(call)) return [];
  if (DROPS_INDEX.test(verb)) return droppedIndex(step, call);
  if (/column|reference|timestamps/.test(verb)) return columnSteps(verb, step, names, call, source);
  if (!/^(?:add|create)/.test(verb)) return [];
  // Kysely names the table further on: `createIndex('by_name').on('users')`.
  const on = source
    .callsIn(source.statementAround(call))
    .find(({ name, start }) => name === 'on' && start === call.start);
  return constrained(textOf(on?.args[0]) ?? table, call, source);
}

/** Rails names the table after its two sides, in the order of the alphabet. */
function joined(texts: string[], given: string | undefined, line: number): SchemaChange {
  const sides = texts.filter((text) => text !== given);
  const { name, columns } = joinTable(
    given ?? sides.toSorted().join('_'),
    sides.map((side) => `${singular(side)}_id`),
    line,
  );
  return { action: 'create', table: name, line, columns };
}

function constrained(table: string, call: Call, source: Source): SchemaChange[] {
  return constraintOf(call, source, chainAround(call, source).at(-1)).map((constraint) => {
    // `add_foreign_key :posts, :users` means `user_id`.
    const implied = constraint.kind === 'foreign key' ? constraint.columns.map((word) => `${singular(word)}_id`) : [];
    return {
      action: 'constrain',
      table,
      line: call.line,
      constraint: { ...constraint, columns: [...constraint.columns, ...implied] },
    };
  });
}

/** By its name, or by its column. One with several columns goes by the last, which it is least likely to share. */
function droppedIndex(step: { table: string; line: number }, call: Call): SchemaChange[] {
  const given = [...call.args, call.options.get('column'), call.options.get('name')];
  const names = given.flatMap((each) => textsOf(each?.kind === 'call' ? each.args[0] : each));
  const name = names.findLast((each) => each !== step.table);
  return name ? [{ ...step, action: 'drop constraint', name }] : [];
}

/** A call, and those that are made on its result. */
function chainAround(call: Call, source: Source): Call[] {
  const statement = source.path.endsWith('.rb') ? call : source.statementAround(call);
  const later = source.callsIn(statement).filter(({ start, end }) => start === call.start && end > call.end);
  return [call, ...later.reverse()];
}

/** The same for `create_table`, `createTableIfNotExists` and Laravel's `Schema::create`. */
function verbOf(call: Call): string {
  const verb = folded(call.name)
    .replace(/if(?:not)?(?:exists|missing)$/, '')
    .replace(/^remove/, 'drop')
    .replace(/^ensure/, 'add');
  const root = nameOf(chainOf(call)[0]?.receiver);
  if (verb === 'table' && /[Ss]chema$/.test(root)) return 'altertable';
  return root === 'Schema' && /^(?:create|rename|drop)$/.test(verb) ? `${verb}table` : verb;
}

/** A link in Kysely's `createTable('a').addColumn('b')`, which the start of the chain reads. */
function isBuilt(call: Call): boolean {
  return chainOf(call).some(({ name }) => /^(?:create|alter)Table$/.test(name));
}

/** `add_column('users', 'email')` and its kin, once the table is known. `names` are its other texts. */
function columnSteps(
  verb: string,
  step: { table: string; line: number },
  names: string[],
  call: Call,
  source: Source,
): SchemaChange[] {
  const { line } = step;
  const [column, to] = verb.includes('reference') ? [`${names[0]}_id`] : names;
  if (column && to && /^(?:rename|alter)(?:column)?$/.test(verb))
    return [{ ...step, action: 'rename column', column, to }];
  if (column && /^(?:alter|change)/.test(verb)) return [redefined(step, column)];
  if (/^drop(?:columns?|reference|constrainedforeignid)?$/.test(verb)) {
    const columns = verb === 'dropreference' || call.name === 'remove_column' ? [column] : names;
    return columns.flatMap((each) => (each ? [{ ...step, action: 'drop column', column: each }] : []));
  }
  if (verb === 'addtimestamps')
    return [{ ...step, action: 'add', columns: columnsNamed('created_at updated_at', line) }];
  if (!/^add(?:columns?|reference)$/.test(verb)) return [];
  const columns = column
    ? [builtColumn(column, call, source)]
    : call.args.flatMap(itemsOf).flatMap((each) => describedColumn(each, source));
  return columns.length > 0 ? [{ ...step, action: 'add', columns }] : [];
}

/** A column that is changed in one of many ways, after which nothing is sure of what it holds. */
function redefined(step: { table: string; line: number }, column: string): SchemaChange {
  return { ...step, action: 'alter column', column, traits: {}, isWhole: true };
}

/** Unless they are told otherwise, Laravel's columns are required and those of Rails are not. */
function builtColumn(name: string, call: Call, source: Source): Column {
  const { path } = source;
  const required = /\.(?:php|rb)$/.test(path) && textOf(call.args[0]) ? path.endsWith('.php') : undefined;
  const column = described(
    { name, line: call.line, required },
    chainAround(call, source).filter(isAbout(call)),
    source,
  );
  if (!/^(?:add_)?(?:references?|belongs_to)$|morphs$/i.test(call.name)) return column;
  const index = { kind: 'index' as const, columns: [name], line: call.line };
  return { ...column, required: column.required || undefined, constraints: [...(column.constraints ?? []), index] };
}

/** In Kysely's chain, each later link is another column. */
function isAbout(first: Call): (link: Call) => boolean {
  return (link) => link === first || !/^add|^execute$/.test(link.name);
}

/** `sa.Column('email')`, `new TableColumn({ name: 'email' })` or `{ name: 'email' }`. */
function describedColumn(description: Expression, source: Source): Column[] {
  const given =
    description.kind === 'call' && /Column$/.test(description.name)
      ? argumentOf(description, 'name')
      : entriesOf(description).get('name');
  const name = textOf(given);
  return name ? [described({ name, line: description.line }, [description], source)] : [];
}

/** The columns that a call to create a table lists among its arguments. */
function declaredColumns(call: Call, description: Map<string, Expression> | undefined, source: Source): Column[] {
  if (source.path.endsWith('.rb'))
    return isOff(call.options.get('id'))
      ? []
      : [{ name: textOf(call.options.get('primary_key')) ?? 'id', line: call.line }];
  const listed = call.options.get('columns') ?? description?.get('columns');
  const shape = listed?.kind === 'function' ? source.resultOf(listed) : call.args[1];
  const keyed = [...entriesOf(shape)].map(([name, value]) =>
    described({ name: textOf(entriesOf(value).get('field')) ?? name, line: value.line }, [value], source),
  );
  return [
    ...keyed,
    ...[...call.args.filter(({ kind }) => kind === 'call'), ...itemsOf(listed)].flatMap((each) =>
      describedColumn(each, source),
    ),
  ];
}

/** What the block, the closure or the rest of the chain does with a table's builder. */
function blockSteps(table: string, call: Call, source: Source): SchemaChange[] {
  const block = call.block ?? call.args.find(({ kind }) => kind === 'function') ?? source.statementAround(call);
  const calls = source.callsIn(block);
  const changed = new Set(
    calls.filter(({ name }) => /^(?:change|alter)$/.test(name) && !call.block).map(({ start }) => start),
  );
  const isStep = (inner: Call) =>
    call.block || source.scopeAt(inner.start)?.start === block.start
      ? inner.receiver?.kind === 'name'
      : /^\w+_?(?:[Cc]olumn|[Cc]onstraint|[Ii]ndex)$/.test(inner.name);
  return calls
    .filter((inner) => inner !== call && isStep(inner))
    .sort((a, b) => a.end - b.end)
    .flatMap((inner) => {
      const step = { table, line: inner.line };
      if (!changed.has(inner.start)) return builderSteps(step, inner, source);
      return textsOf(inner.args[0]).map((column) => redefined(step, column));
    });
}

function builderSteps(step: { table: string; line: number }, call: Call, source: Source): SchemaChange[] {
  const verb = folded(call.name).replace(/^remove/, 'drop');
  const names = [...call.args.flatMap(textsOf), ...textsOf(call.options.get('new_column_name'))];
  if (DROPS_INDEX.test(verb)) return droppedIndex(step, call);
  if (NOT_COLUMNS.test(verb) || verb === 'addcolumn')
    return [...columnSteps(verb, step, names, call, source), ...constrained(step.table, call, source)];
  const [first] = call.args;
  let added = first?.kind === 'text' ? first.text : SHORTHANDS[verb];
  // Rails takes several names at once: `t.string :first, :last`.
  if (source.path.endsWith('.rb') && first && verb !== 'column')
    added = call.args.flatMap((each) => textOf(each) ?? []).join(' ');
  if (/^(?:references|belongsto)$/.test(verb))
    added = added?.replace(/\w+/g, isOn(call.options.get('polymorphic')) ? '$&_id $&_type' : '$&_id');
  if (verb.endsWith('morphs')) added = `${added}_id ${added}_type`;
  if (verb === 'foreignidfor') added = textOf(call.args[1]) ?? `${snakeCase(nameOf(first).replace(/.*\./, ''))}_id`;
  return added
    ? [{ ...step, action: 'add', columns: added.split(' ').map((name) => builtColumn(name, call, source)) }]
    : [];
}
