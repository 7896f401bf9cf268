import type { FieldDeclaration, TypeDeclaration } from '../../facts.ts';
import { lastPart } from '../../spelling.ts';
import { argumentOf, type Call, isOn, nameOf, textOf } from '../../syntax/expression.ts';
import type { Source } from '../../syntax/source.ts';
import type { Column, Model } from '../change.ts';
import { constraintsAmong, constraintsListed, described } from '../declared.ts';
import { classesIn, columnOf, columnsNamed, fieldsOf, foreignKeyOf, joinTable, type Orm } from '../orm.ts';

const USER_COLUMNS =
  'password last_login is_superuser username first_name last_name email is_staff is_active date_joined';

interface Field {
  field: FieldDeclaration;
  call: Call;
}

export const django: Orm = {
  files: /(?:^|\/)(?:\w*models\w*|models\/.*)\.py$/,
  sign: /\bdjango\b|\bmodels\.\w+Field\(/,

  models: (source) =>
    classesIn(source)
      .filter(({ owner, form }) => !owner && form !== 'enum')
      .flatMap((type) => modelsOf(type, source)),
};

/** A class's own table, and one for each of its many-to-many fields. */
function modelsOf(type: TypeDeclaration, source: Source): Model[] {
  const fields = fieldsOf(type, source).flatMap((field) => {
    const call = source.initialValue(field);
    return call?.kind === 'call' && /Field$|^ForeignKey$/.test(call.name) ? [{ field, call }] : [];
  });
  const isUser = type.bases.includes('AbstractUser');
  if (fields.length === 0 && !isUser && !type.bases.some((base) => base.endsWith('Model'))) return [];
  const meta = source.membersOf(type).find(({ name }) => name === 'Meta');
  const settings = new Map(meta ? fieldsOf(meta, source).map((field) => [field.name, source.initialValue(field)]) : []);
  const links = fields.filter(({ call }) => call.name === 'ManyToManyField');
  const model = {
    name: type.name,
    table: textOf(settings.get('db_table')),
    prefix: /(\w+)\/\w*models/.exec(source.path)?.[1],
    line: type.line,
    columns: [
      ...fields.filter((each) => !links.includes(each)).map((each) => columnOfField(each, source)),
      ...(fields.some(({ call }) => isOn(call.options.get('primary_key'))) ? [] : columnsNamed('id', type.line)),
      ...(isUser ? columnsNamed(USER_COLUMNS, type.line) : []),
    ],
    constraints: [
      ...(meta ? constraintsAmong(source.callsIn(meta.span), source) : []),
      ...constraintsListed(settings.get('unique_together'), 'unique', source),
      ...constraintsListed(settings.get('index_together'), 'index', source),
    ],
    bases: type.bases,
    abstract: nameOf(settings.get('abstract')) === 'True',
  };
  return [model, ...links.filter(({ call }) => !call.options.has('through')).map((link) => linkTable(model, link))];
}

function columnOfField({ field, call }: Field, source: Source): Column {
  const name = textOf(call.options.get('db_column'));
  const column = /^(?:ForeignKey|OneToOneField)$/.test(call.name) ? foreignKeyOf(field, name) : columnOf(field, name);
  return described({ ...column, required: true }, [call], source);
}

function linkTable({ name, table, prefix, abstract }: Model, { field, call }: Field): Model {
  const target = argumentOf(call, 'to');
  const other = lastPart(textOf(target) ?? nameOf(target)).replace('AUTH_USER_MODEL', 'user');
  const keys =
    other === 'self' || other === name ? [`from_${name}_id`, `to_${name}_id`] : [`${name}_id`, `${other}_id`];
  const link = joinTable(`${table ?? name}_${field.name}`, ['id', ...keys.map((key) => key.toLowerCase())], field.line);
  return { ...link, table: textOf(call.options.get('db_table')), prefix, abstract };
}
