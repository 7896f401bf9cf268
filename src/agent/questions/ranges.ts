import { callsIn, type Expression } from '../../design/claims/examples/expression.ts';
import type { Probe } from '../../proof/examples/probe.ts';
import { numberOf, valuesIn } from './values.ts';

const LOWER = /^(?:start|begin|from|low|lo$|min)/;
const UPPER = /^(?:end|stop|to$|until|high|hi$|max)/;

/** Whether the words say what a range means that is the wrong way round. */
export function speaksOfReversal(words: string): boolean {
  return /\b(?:if|when|unless)\b[^.]*\b(?:before|after|earlier|later|less|greater|smaller|larger)\b|\b(?:revers|swap|wrap)/i.test(
    words,
  );
}

/** Whether it passes a range that ends where it starts, or before. Few designs mean anything by that. */
export function hasEmptyRange(probe: Probe, callee: string, parameters: string[]): boolean {
  const calls = probe
    .flatMap(({ expression }) => callsIn(expression))
    .filter(({ of }) => 'name' in of && of.name === callee)
    .map(({ args, keywords }) => [...args.map((value, at): Named => [parameters[at] ?? '', value]), ...keywords]);
  const records = valuesIn(probe)
    .filter((each) => 'entries' in each)
    .map(({ entries }) => entries.map(([key, value]): Named => ['text' in key ? key.text : '', value]));
  return [...calls, ...records].some((values) => boundOf(values, LOWER) >= boundOf(values, UPPER));
}

type Named = [name: string, value: Expression];

function boundOf(values: Named[], pattern: RegExp): number {
  const [, value] = values.find(([name]) => pattern.test(name)) ?? [];
  return numberOf(value);
}
