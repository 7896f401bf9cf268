// Calls for a function that nothing calls yet. Running them shows which arguments make sense.

import type { Parameter } from '../../code/facts.ts';
import type { Expression } from '../../design/claims/examples/expression.ts';
import { parseExpression } from '../../design/claims/examples/parse-expression.ts';
import type { Probe } from '../../proof/examples/probe.ts';

/** A value for the first and for any later parameter, and the types and names that suggest them. */
const KINDS: [suggestion: RegExp, first: string, later: string][] = [
  [
    /^(?:string\[\]|(?:list|array|sequence)[[<]str)|(?:word|name|line|tag|string)s$/i,
    "['pear', 'fig', 'apple']",
    "['fig', 'plum']",
  ],
  [/\[\]$|^(?:list|array|sequence|iterable)|(?:item|value|number|score|price)s$/i, '[3, 1, 2]', '[2, 5]'],
  [/^str|text|name|title|word|line|path|phrase|sentence/i, "'Hello big world'", "'o'"],
  [/^(?:number|int|float)/i, '12', '5'],
  [/^bool|^(?:is|has)[A-Z_]/, 'true', 'false'],
  [/^(?:dict|record|mapping)/i, '{ a: 1, b: 2 }', '{ b: 3 }'],
];
/** For a parameter that suggests nothing: a number, a text, a list of numbers. */
const USUAL_KINDS = [3, 2, 1];
const MAX_GUESSES = 30;

interface Signature {
  name: string;
  parameters: Parameter[];
  /** For a method, its class. */
  owner?: Signature;
}

/** The likeliest first. */
export function guessedCalls(callee: Signature, isPython: boolean): Probe[] {
  const calls = ({ name, parameters, owner }: Signature, isNew = false): Expression[] => {
    const targets: Expression[] = owner
      ? calls(owner, !isPython).map((of) => ({ type: 'member', of, name }))
      : [{ type: 'name', name }];
    return targets
      .flatMap((of) =>
        argumentLists(parameters).map((args) => ({ type: 'call' as const, of, args, keywords: [], isNew })),
      )
      .slice(0, MAX_GUESSES);
  };
  return calls(callee).map((expression) => [{ expression }]);
}

function argumentLists(parameters: Parameter[]): Expression[][] {
  return parameters
    .filter(({ optional, rest }) => !optional && !rest)
    .map(valuesFor)
    .reduce<Expression[][]>(
      (lists, values) => lists.flatMap((list) => values.map((value) => [...list, value])).slice(0, MAX_GUESSES),
      [[]],
    );
}

function valuesFor({ name, type }: Parameter, position: number): Expression[] {
  const suggested = KINDS.filter(([suggestion]) => suggestion.test(type ?? name)).slice(0, 1);
  const usual = type && suggested.length > 0 ? [] : USUAL_KINDS.flatMap((at) => KINDS.slice(at, at + 1));
  const kinds = new Set([...suggested, ...usual]);
  return [...kinds].flatMap(([, first, later]) => parseExpression(position === 0 ? first : later) ?? []);
}
