import type { FieldDeclaration, TypeDeclaration } from '../../facts.ts';
import { argumentOf, type Call, itemsOf, textOf } from '../../syntax/expression.ts';
import type { Source } from '../../syntax/source.ts';
import type { Column, Constraint, Model } from '../change.ts';
import { constraintOf, described } from '../declared.ts';
import { classesIn, columnOf, fieldsOf, foreignKeyOf, joinTable, type Orm } from '../orm.ts';
import { impliedPaths } from './mongoose.ts';

const NOT_STORED =
  /^(?:Transient|Ignore|OneToMany|ManyToMany|HasMany|HasOne|BelongsTo|BelongsToMany|Relation|ElementCollection)$/;
const COLUMN = /Column$|^ColumnInfo$|^(?:Prop|Property|PrimaryKey|CreatedAt|UpdatedAt|DeletedAt)$/;

/** JPA, Spring Data, Room, TypeORM, sequelize-typescript and Nest's Mongoose: a class that is marked as stored. */
export const annotatedEntities: Orm = {
  files: /\.(?:java|kt|ts)$/,
  sign: /@(?:Entity|Table|MappedSuperclass|Embeddable|Document|Prop|\w*Column)\b/,

  models: (source) =>
    classesIn(source).flatMap((type) => {
      const [entity, table] = [source.annotation(type, marker(source)), source.annotation(type, /^Table$/)];
      const fields = fieldsOf(type, source);
      const embedded = fields.filter((field) => source.annotation(field, /^Embedded(?:Id)?$/));
      const given = table
        ? argumentOf(table, 'name', 'value', 'tableName')
        : argumentOf(entity, 'tableName', 'name', 'collection');
      const name = source.template(given).replace(/["`\\]/g, '');
      const own = fields.filter((field) => !embedded.includes(field)).flatMap((field) => columnsOf(field, source));
      const implied = entity?.name === 'Schema' && own.length > 0 ? impliedPaths(entity.options, type.line) : [];
      const model = {
        name: type.name,
        table: name && !name.includes('${') ? name : undefined,
        line: type.line,
        columns: [...own, ...implied.filter(({ name }) => !own.some((each) => each.name === name))],
        constraints: constraintsOn(type, source),
        bases: [...type.bases, ...embedded.flatMap((field) => field.type ?? [])],
        abstract: !entity && !table,
      };
      return [model, ...(model.abstract ? [] : fields.flatMap((field) => collectionTable(model, field, source)))];
    }),
};

/** On the JVM, `@Schema` only documents an API. */
function marker({ path }: Source): RegExp {
  return path.endsWith('.ts') ? /^(?:Entity|Schema)$/ : /^(?:Entity|Document)$/;
}

/** They may be annotations of the class, or stand in the lists of its `@Table`. */
function constraintsOn(type: TypeDeclaration, source: Source): Constraint[] {
  const own = source.annotationsOf(type);
  const calls = [...own, ...own.flatMap((annotation) => source.callsIn(annotation))];
  return calls.flatMap((call) => constraintOf(call, source));
}

/** The table of a many-to-many relation or of a collection of values, which the owning side declares. */
function collectionTable(owner: Model, field: FieldDeclaration, source: Source): Model[] {
  const given = source.annotation(field, /^(?:JoinTable|CollectionTable)$/);
  const relation = source.annotation(field, /^(?:ManyToMany|ElementCollection)$/);
  const isTypeOrm = source.path.endsWith('.ts');
  if (!given && (!relation || isTypeOrm || relation.options.has('mappedBy'))) return [];
  const other = /(\w+)\W*$/.exec(field.type ?? '')?.[1] ?? '';
  const keysIn = (option: RegExp, usual: string) => {
    const written = [...(given?.options ?? [])].flatMap(([key, value]) => (option.test(key) ? itemsOf(value) : []));
    const names = written.flatMap(({ start, end }) => /\bname\W+(\w+)/.exec(source.text.slice(start, end))?.[1] ?? []);
    return names.length > 0 ? names : [usual];
  };
  const values = nameIn(source.annotation(field, /^Column$/), source) ?? field.name;
  const inverse = relation?.name === 'ElementCollection' ? values : `${isTypeOrm ? other : field.name}_id`;
  const columns = [...keysIn(/^joinColumn/, `${owner.name}_id`), ...keysIn(/^inverseJoinColumn/, inverse)];
  const name = [owner.table ?? owner.name, field.name, ...(isTypeOrm ? [other] : [])].join('_');
  return [{ ...joinTable(name, columns, field.line), table: textOf(given?.options.get('name')) }];
}

function columnsOf(field: FieldDeclaration, source: Source): Column[] {
  const isStatic = /\b(?:static|transient|const)\s/.test(source.text.slice(field.span.start, field.span.end));
  if (isStatic || source.annotation(field, NOT_STORED)) return [];
  const relation = source.annotation(field, /^(?:ManyToOne|OneToOne)$/);
  const column = source.annotation(field, COLUMN);
  const describe = (stored: Column) => [described(stored, source.annotationsOf(field), source)];
  if (relation) return relation.options.has('mappedBy') ? [] : describe(foreignKeyOf(field, nameIn(column, source)));
  // In TypeScript only the marked fields are stored; on the JVM, all of them.
  return column || !source.path.endsWith('.ts')
    ? describe({ ...columnOf(field, nameIn(column, source)), type: field.type })
    : [];
}

function nameIn(column: Call | undefined, source: Source): string | undefined {
  // TypeORM's first argument is the column's type.
  const given = source.path.endsWith('.ts')
    ? (column?.options.get('name') ?? column?.options.get('field'))
    : argumentOf(column, 'name', 'value');
  return textOf(given)?.replace(/["`\\]/g, '');
}
