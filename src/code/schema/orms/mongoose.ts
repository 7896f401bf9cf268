import { type Call, type Expression, entriesOf, isOff, isOn, nameOf, textOf } from '../../syntax/expression.ts';
import type { Source } from '../../syntax/source.ts';
import type { Column } from '../change.ts';
import { constraintOf, described } from '../declared.ts';
import { columnOf, columnsNamed, type Orm, stampColumns } from '../orm.ts';

/** A collection stands for a table, and a path of its schema for a column. */
export const mongoose: Orm = {
  files: /\.[cm]?[jt]s$/,
  sign: /\bmongoose\b/,

  models: (source) =>
    source.calls(/^model$/).flatMap(({ args: [given, schema, collection], line }) => {
      const name = textOf(given);
      if (!name || !schema) return [];
      const [shape, settings] = schemaOf(schema, source)?.args ?? [];
      const options = entriesOf(settings);
      const columns = [...entriesOf(shape)].map(([name, value]) =>
        described(columnOf({ name, line: value.line }), [value], source),
      );
      const indexes = source.calls(/^index$/).filter(({ receiver }) => nameOf(receiver) === nameOf(schema));
      return {
        name,
        table: textOf(collection ?? options.get('collection')),
        line,
        columns: columns.length > 0 ? [...columns, ...impliedPaths(options, line)] : [],
        constraints: indexes.flatMap((call) => constraintOf(call, source)),
      };
    }),
};

/** Those that Mongoose adds to a schema with these options. */
export function impliedPaths(options: Map<string, Expression>, line: number): Column[] {
  const timestamps = options.get('timestamps');
  const stamps = isOn(timestamps) ? ['createdAt', 'updatedAt'] : [];
  return [
    ...(isOff(options.get('_id')) ? [] : columnsNamed('_id', line)),
    ...stampColumns(stamps, entriesOf(timestamps), line),
  ];
}

function schemaOf(schema: Expression, source: Source): Call | undefined {
  const value = schema.kind === 'name' ? source.lookup(schema.name, schema.start).binding?.value() : schema;
  return value?.kind === 'call' && value.name === 'Schema' ? value : undefined;
}
