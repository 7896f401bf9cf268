// A design often gives a parameter's default in words. The model is handed the signature, and so could not add it.

const LITERAL = String.raw`\x60?(-?\d+(?:\.\d+)?|'[^'\n]*'|"[^"\n]*"|[Tt]rue|[Ff]alse)\x60?`;
const LEFT_OUT = '(?:by default|(?:if|when) (?:it is )?(?:left out|omitted|not given))';
const END = String.raw`$|\)|[,.;](?!\d| (?:or|but|unless|except)\b)`;
const DEFAULT = new RegExp(
  String.raw`\x60(\w+)\x60,? (?:which )?(?:defaults to ${LITERAL}(?=${END}| ${LEFT_OUT})|is ${LITERAL} ${LEFT_OUT})`,
  'g',
);

export function defaultsIn(sentences: string[]): Map<string, string> {
  const found = sentences.flatMap((sentence) => [...sentence.matchAll(DEFAULT)]);
  return new Map(found.map(([, name = '', one, other]) => [name, one ?? other ?? '']));
}

/** Only the last parameters can have one. */
export function withDefaults(parameters: string, defaults: Map<string, string>, isPython: boolean): string {
  const [, before = '', last = '', name = '', type] = /^(.*, )?((\w+)(: \w+)?)$/.exec(parameters) ?? [];
  const value = defaults.get(name)?.replace(/^[tf]/i, (letter) => letter[isPython ? 'toUpperCase' : 'toLowerCase']());
  if (value === undefined) return parameters;
  const earlier = before && `${withDefaults(before.slice(0, -', '.length), defaults, isPython)}, `;
  return `${earlier}${last}${isPython && !type ? '=' : ' = '}${value}`;
}
