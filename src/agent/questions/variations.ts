// Further calls like the known ones: each differs from one of them, or from its mirror image, in one value or one line.

import { isDeepStrictEqual } from 'node:util';
import { type Expression, mapParts, nodesOf } from '../../design/claims/examples/expression.ts';
import type { Line, Probe } from '../../proof/examples/probe.ts';
import { type Edge, edgeOf, limitsBeyond, sentencesOn } from './edges.ts';
import { numbersIn, othersLike, type Sources, textsIn, UNKNOWN_TEXT, valuesIn, withTwins } from './values.ts';

const MAX_ENDINGS = 8;
/** So many times smaller than the number that it replaces. */
const TINY = 50;
const COMPARES_WITH_ZERO = /<=? ?0\b/;
const COMPARED = /[<>=]=? ?(\d+(?:\.\d+)?)\b/g;

export interface Variation {
  probe: Probe;
  /** The known call that it comes from, and the line that was changed. */
  base?: Probe;
  line?: Line;
  /** Which of that line's arguments was changed. */
  argument?: number;
  edge?: Edge;
  /** Which of the design's numbers it tries. */
  limit?: number;
  /** Its last line is there for its effect, so that it matters only whether it throws. */
  isCommand?: boolean;
  /** It is a known call, with a further line that looks at the object. */
  showsEffect?: boolean;
}

type Change = Pick<Variation, 'edge' | 'limit' | 'argument'> & { value: Expression };

export interface Surroundings {
  /** They tell which of the design's numbers are tried already. */
  assertions?: string;
  /** The code in place, and what it replaced. */
  code?: string;
  oldCode?: string;
  parameters?: string[];
}

/** What the design, the code and the known calls say about a function's inputs. */
export class Inputs {
  readonly #known: Probe[];
  readonly #parameters: string[];
  /** The near misses try those that the code holds. */
  readonly #limits: number[];
  readonly #largest: number;
  readonly #sources: Omit<Sources, 'beside'>;

  constructor(words: string, known: Probe[], surroundings: Surroundings = {}) {
    const { assertions = '', code = '', oldCode = '', parameters = [] } = surroundings;
    const values = known.flatMap(valuesIn);
    this.#known = known;
    this.#parameters = parameters;
    this.#limits = limitsBeyond(words, `${assertions}\n${code}`);
    const inCode = [...code.matchAll(COMPARED)].map(([, number]) => Number(number));
    // A number below zero is mostly no input at all, unless the design, a known call or the old code says so.
    const takesNegatives =
      sentencesOn('negative', words).length > 0 ||
      COMPARES_WITH_ZERO.test(oldCode) ||
      values.some((value) => edgeOf(value) === 'negative');
    const numbers = [...new Set([...limitsBeyond(words, ''), ...inCode])];
    this.#largest = Math.max(0, ...numbersIn(values), ...numbers);
    this.#sources = { words, elsewhere: values, numbers, takesNegatives };
  }

  /** Whether the design names this case, and no known call has it. */
  isUntried({ edge, argument }: Variation): boolean {
    if (edge === undefined || edge === 'tiny') return false;
    if (edge === 'limit' || edge === 'excess') return true;
    const { words, elsewhere: values } = this.#sources;
    if (values.some((value) => edgeOf(value) === edge) || this.#known.some((probe) => linesTry(edge, probe)))
      return false;
    // An empty list may be given as its length, but only where it is not given itself.
    const takesMore = edge === 'zero' && values.some(({ type }) => type !== 'number');
    return sentencesOn(edge, takesMore ? words.replace(/\bempty\b/gi, '') : words).some((sentence) => {
      const condition = sentence.split(/\b(?:if|when|unless)\b/i).at(-1) ?? '';
      const named = this.#parameters.filter((name) => condition.split(/\W+/).includes(name));
      return named.length === 0 || argument === undefined || named.includes(this.#parameters[argument] ?? '');
    });
  }

  /** Whether it has a number far beyond all known ones, or a list with too little in it to show an order. */
  isOdd({ probe, base = probe }: Variation): boolean {
    const isThin = (value: Expression) => 'items' in value && (value.items.length < 2 || edgeOf(value) === 'repeated');
    const values = valuesIn(probe);
    return (
      numbersIn(values).some((each) => each > 1.5 * this.#largest + 1) ||
      (values.some(isThin) && !valuesIn(base).some(isThin))
    );
  }

  /** The known calls take turns, so that the first few variations are of many kinds. */
  variations(): Variation[] {
    const near = (probe: Probe) => [...this.#withOtherLines(probe), ...this.#withOtherValues(probe)];
    const far = (probe: Probe) => [{ probe: mirrored(probe) }, ...this.#withOtherValues(mirrored(probe))];
    return [near, far].flatMap((vary) =>
      this.#known
        .flatMap((base) => vary(base).map((variation, turn) => ({ variation: { ...variation, base }, turn })))
        .sort((a, b) => a.turn - b.turn)
        .map(({ variation }) => variation),
    );
  }

  #withOtherLines(probe: Probe): Variation[] {
    const last = probe.at(-1) as Line;
    if (probe.length === 1) return [];
    const setup = probe.slice(0, -1);
    const commands = setup.filter(({ binds }) => !binds);
    const made = setup.filter(({ binds }) => binds);
    const endings = this.#known
      .filter((each) => each[0]?.binds === probe[0]?.binds)
      .flatMap((each) => each.slice(-1))
      .slice(0, MAX_ENDINGS);
    return [
      { probe: [...made, last], line: last, edge: 'empty' },
      ...commands.flatMap((line): Variation[] => {
        const without = setup.filter((each) => each !== line);
        return [
          { probe: [...setup, line, last], line, edge: 'repeated' },
          { probe: [...made, line, last], line, edge: 'empty' },
          { probe: [...made, line], line, edge: 'empty', isCommand: true },
          { probe: [...without, last] },
          { probe: [...without, line, last] },
        ];
      }),
      { probe: [...probe, last], line: last, edge: 'repeated' },
      ...endings.map((ending) => ({ probe: [...setup, ending] })),
      ...endings.map((ending) => ({
        probe: [...probe, ending],
        line: last,
        showsEffect: memberOf(ending) !== memberOf(last),
      })),
    ];
  }

  #withOtherValues(probe: Probe): Variation[] {
    const sources = { ...this.#sources, beside: valuesIn(probe) };
    return probe.flatMap((line, at) =>
      this.#changesOf(line.expression, sources).flatMap(({ value, ...kind }) => {
        const changed = { ...line, expression: value };
        const whole = { probe: probe.with(at, changed), line: changed, ...kind };
        if (at === probe.length - 1 || !kind.edge) return [whole];
        return [whole, { ...whole, probe: [...probe.slice(0, at), { expression: value }], isCommand: true }];
      }),
    );
  }

  #changesOf(expression: Expression, sources: Sources): Change[] {
    const own = othersLike(expression, sources).map((value) => this.#changeTo(value, expression, sources));
    const parts: Expression[] = [];
    mapParts(expression, (part) => {
      parts.push(part);
      return part;
    });
    // In a long list, the ends stand for the rest.
    const varied = 'items' in expression ? parts.filter((_, at) => at === 0 || at === parts.length - 1) : parts;
    // What a design says of emptiness is about an argument, and not about what is in one.
    const makesSense = ({ edge }: Change) => edge !== 'empty' || !('items' in expression || 'entries' in expression);
    const inner = varied.flatMap((part) =>
      this.#changesOf(part, sources)
        .filter(makesSense)
        .map((change) => ({
          ...change,
          value: mapParts(expression, (each) => (each === part ? change.value : each)),
          argument:
            expression.type === 'call' && expression.args.includes(part) ? expression.args.indexOf(part) : undefined,
          // One item's capitals may have no bearing on the result.
          edge: change.edge === 'capitals' && 'items' in expression ? undefined : change.edge,
        })),
    );
    return [...own, ...inner];
  }

  #changeTo(value: Expression, original: Expression, { beside, words, numbers }: Sources): Change {
    if (value.type === 'number' && original.type === 'number') {
      const number = Number(value.text);
      if (this.#limits.includes(number)) return { value, edge: 'limit', limit: number };
      const isTooMany = number > Number(original.text) + 1 && numbersIn(beside).includes(number - 1);
      if (isTooMany && sentencesOn('excess', words).length > 0) return { value, edge: 'excess' };
      const isNamed = numbers.some((each) => Math.abs(each - number) <= 1);
      if (number > 0 && number * TINY < Number(original.text) && !isNamed) return { value, edge: 'tiny' };
    }
    if ('items' in original && original.items.length > 0 && isDeepStrictEqual(value, withTwins(original)))
      return { value, edge: 'tie' };
    const isPartial = 'entries' in value && 'entries' in original && value.entries.length < original.entries.length;
    const isUnknown = (each: Expression) => textsIn([each]).some((text) => text.includes(UNKNOWN_TEXT));
    if ((isPartial && !edgeOf(value)) || (isUnknown(value) && !isUnknown(original))) return { value, edge: 'unknown' };
    return { value, edge: edgeOf(value) === edgeOf(original) ? undefined : edgeOf(value) };
  }
}

/** With its lists and its commands the other way round. Tests tend to give things in the order that they expect back. */
function mirrored(probe: Probe): Probe {
  const turned = (expression: Expression): Expression => {
    const value = mapParts(expression, turned);
    if (value.type === 'list') return { ...value, items: value.items.toReversed() };
    return value.type === 'record' ? { ...value, entries: value.entries.toReversed() } : value;
  };
  const commands = probe.slice(0, -1).filter(({ binds }) => !binds);
  return probe
    .map((line, at) => (!line.binds && at < probe.length - 1 && commands.pop()) || line)
    .map((line) => ({ ...line, expression: turned(line.expression) }));
}

function memberOf({ expression }: Line): string | undefined {
  return nodesOf(expression).find((node) => node.type === 'member')?.name;
}

/** Whether the lines of a call on an object make this case. */
function linesTry(edge: Edge, probe: Probe): boolean {
  if (edge === 'empty') return probe.length === 2;
  if (edge === 'repeated') return new Set(probe.map((line) => JSON.stringify(line))).size < probe.length;
  const given = textsIn(valuesIn(probe.slice(0, -1)));
  const isNew = (text: string) => !given.includes(text);
  return edge === 'unknown' && probe.length > 1 && textsIn(valuesIn(probe.slice(-1))).some(isNew);
}
