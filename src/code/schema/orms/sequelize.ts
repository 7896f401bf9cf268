import { lastPart } from '../../spelling.ts';
import { type Call, entriesOf, isOff, isOn, nameOf, textOf } from '../../syntax/expression.ts';
import type { Source } from '../../syntax/source.ts';
import type { Model } from '../change.ts';
import { constraintsListed, described } from '../declared.ts';
import { columnOf, columnsNamed, joinTable, type Orm, referring, stampColumns } from '../orm.ts';

export const sequelize: Orm = {
  files: /\.[cm]?[jt]s$/,
  sign: /\b(?:DataTypes|Sequelize)\.|\.(?:belongsTo(?:Many)?|hasMany|hasOne)\(/,

  models: (source) => [
    ...source.calls(/^(?:define|init)$/).flatMap((call) => defined(call, source)),
    ...source.calls(/^(?:belongsTo|belongsToMany|hasMany|hasOne)$/).flatMap((call) => associated(call, source)),
  ],
};

function defined({ name: verb, args, receiver, line }: Call, source: Source): Model[] {
  const [shape, settings] = verb === 'define' ? args.slice(1) : args;
  const options = entriesOf(settings);
  const name = textOf(args[0]) ?? textOf(options.get('modelName')) ?? nameOf(receiver);
  if (shape?.kind !== 'table') return [];
  const columns = [...shape.entries].map(([name, value]) => {
    const column = columnOf({ name, line: value.line }, textOf(entriesOf(value).get('field')));
    return described({ ...column, required: false }, [value], source);
  });
  const stamps = ['createdAt', 'updatedAt', ...(isOn(options.get('paranoid')) ? ['deletedAt'] : [])];
  const isStamped = !isOff(options.get('timestamps'));
  const given = [...columnsNamed('id', line), ...stampColumns(isStamped ? stamps : [], options, line)];
  const constraints = constraintsListed(options.get('indexes'), 'index', source);
  return [{ name, table: textOf(options.get('tableName')), line, columns: [...columns, ...given], constraints }];
}

/** An association adds a key to one of its two models, or a table between them. */
function associated({ name: verb, receiver, args, options, line, start }: Call, source: Source): Model[] {
  const written = lastPart(nameOf(receiver));
  const own = written === 'this' ? source.declarationAt(start)?.owner : written;
  const other = lastPart(nameOf(args[0]));
  if (!own || !other) return [];
  const keyIn = (option: string) => textOf(entriesOf(options.get(option)).get('name') ?? options.get(option));
  if (verb === 'belongsToMany') {
    const keys = [keyIn('foreignKey') ?? `${own}Id`, keyIn('otherKey') ?? `${other}Id`];
    const through = options.get('through');
    const table = textOf(through);
    return [{ ...joinTable(table ?? lastPart(nameOf(through)), keys, line), partial: !table }];
  }
  const [holder, target] = verb === 'belongsTo' ? [own, other] : [other, own];
  const alias = verb === 'belongsTo' ? textOf(options.get('as')) : undefined;
  const key = columnOf({ name: keyIn('foreignKey') ?? `${alias ?? target}Id`, line });
  return [{ name: holder, line, columns: [referring(key)], partial: true }];
}
