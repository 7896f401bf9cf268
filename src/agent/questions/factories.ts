// A test's own function that only builds a value, such as `van(plate, km)`. An example cannot call it, so it is written out.

import { bodyOf, headOf } from '../../code/syntax/blocks.ts';
import { type Call, type Expression, mapParts } from '../../design/claims/examples/expression.ts';
import { parseExpression } from '../../design/claims/examples/parse-expression.ts';

const HEAD = /^(?:def |function |const )(\w+)(?: = )?\(([^()]*)\)/;
const RETURNED = /^return (.*?);?$/s;
const ARROW_VALUE = /=> (?!\{)(.*?);?$/s;
const TYPE = /: [\w.[\]| ]+/g;
const BRACKET_OR_BARE_NAME = /[[\](){}]|(?<=[{,]\s*)\w+(?=\s*[,}])/g;

export interface Factory {
  name: string;
  /** With their defaults. */
  parameters: [name: string, value: Expression | undefined][];
  value: Expression;
}

/** Undefined unless the code is a function that returns one expression. */
export function readFactory(code: string, isPython: boolean): Factory | undefined {
  const [, name, list = ''] = HEAD.exec(headOf(code)) ?? [];
  const [, returned] = RETURNED.exec(bodyOf(code).trim()) ?? ARROW_VALUE.exec(code.trim()) ?? [];
  if (!name || !returned) return undefined;
  const head = parseExpression(`${name}(${list.replace(TYPE, '').replaceAll(' = ', '=')})`);
  const value = parseExpression(isPython ? returned : withKeys(returned));
  if (head?.type !== 'call' || !value) return undefined;
  const required = head.args.map((each): [string, undefined] => [each.type === 'name' ? each.name : '', undefined]);
  return { name, parameters: [...required, ...head.keywords], value };
}

/** What a call of it gives. A parameter without a value stays a name. */
export function madeBy({ parameters, value }: Factory, { args, keywords }: Call): Expression {
  const values = new Map([...parameters.map(([name, usual], at) => [name, args[at] ?? usual] as const), ...keywords]);
  const filled = (each: Expression): Expression =>
    (each.type === 'name' && values.get(each.name)) || mapParts(each, filled);
  return filled(value);
}

/** `{ plate: plate }` for JavaScript's `{ plate }`, which an example would read as a set. */
function withKeys(code: string): string {
  const open: string[] = [];
  return code.replace(BRACKET_OR_BARE_NAME, (found) => {
    if ('([{'.includes(found)) open.push(found);
    else if (')]}'.includes(found)) open.pop();
    else if (open.at(-1) === '{') return `${found}: ${found}`;
    return found;
  });
}
