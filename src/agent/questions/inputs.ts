import { commandsOf, formatProbe, type Probe } from '../../proof/examples/probe.ts';
import { groupBy } from '../../system/groups.ts';
import { Experience } from './experience.ts';
import { Appraiser, endsEarly, type Novelty } from './novelty.ts';
import { type Callee, nameOf } from './places.ts';
import { Rules, spelledIn } from './rules.ts';
import type { Named } from './traits.ts';
import { madeOn, type Stock, variationsOf } from './variations.ts';
import { gainOf, LONGEST } from './worth.ts';

/** How many calls are varied at a time, and how many are kept with one change and with two. */
const MOST = { parents: 6, once: 130, twice: 60 };
/** A call may be so much longer than a known one, up to twice the usual limit. */
const GROWTH = 40;
const OPERAND = /(?:[<>=]=?|%) ?(-?\d+(?:\.\d+)?)\b/g;
const COMPARES_WITH_ZERO = /<=? ?0\b/;

/** A call, with what is new about it. */
export interface Input {
  probe: Probe;
  /** The call that it differs from in one thing, and how many things that makes since a known one. */
  parent?: Input;
  changes?: number;
  novelties: Novelty[];
  isStrange?: boolean;
}

export interface Surroundings {
  /** What the design says about the function. */
  words: string;
  /** What it says about no function. */
  general?: string;
  /** The code in place, and what it replaced. */
  code: string;
  oldCode?: string;
  /** The texts in each of the project's tables that it looks things up in. */
  lists?: string[][];
  /** The known calls of all methods of its class. */
  related?: Probe[];
  /** The names of those that change their object. */
  changing?: string[];
  /** It changes its object, so that calling it twice shows more than once. */
  hasEffect?: boolean;
}

/** Finds calls that have at once many traits which no known call has, so that one answer settles many doubts. */
export class Inputs {
  readonly callee: Callee;
  readonly rules: Rules;
  readonly named: Named;
  readonly #known: Probe[];
  readonly #stock: Stock;
  readonly #appraiser: Appraiser;

  /** Each of the `known` calls ends in one of the callee. */
  constructor(callee: Callee, known: Probe[], surroundings: Surroundings) {
    const { words, general, code, oldCode = '', lists = [], related = [], changing = [], hasEffect } = surroundings;
    // What the old code refused is an input still.
    const rules = new Rules(COMPARES_WITH_ZERO.test(oldCode) ? `${words}\nnegative` : words, general);
    const compared = [...`${code}\n${oldCode}`.matchAll(OPERAND)].map(([, number]) => Number(number));
    const named = { ...rules.named, numbers: [...new Set([...rules.named.numbers, ...compared])] };
    const experience = new Experience(callee, named, known, related);
    const changes = related
      .flatMap((probe) => probe.slice(-1))
      .filter((line) => changing.includes(nameOf(line.expression)));
    const commands = [...[...known, ...related].flatMap(commandsOf), ...changes].map((line) => madeOn('_', line));
    this.callee = callee;
    this.rules = rules;
    this.named = named;
    this.#known = known;
    this.#appraiser = new Appraiser(callee, rules, experience, spelledIn(code));
    this.#stock = {
      ...{ callee, named, lists, hasEffect, known: experience.byPlace },
      speaksOf: (kind) => rules.speakOf(kind),
      allowsNull: (place) => rules.allowNull(place),
      commands: [...new Map(commands.map((line) => [JSON.stringify(line), line])).values()],
    };
  }

  /** The known calls, then those with one thing changed, then the most promising with two. */
  all(): Input[] {
    const known = this.#known.map((probe) => this.describe(probe));
    const tried = new Set(this.#known.map((probe) => formatProbe(probe, 'python')));
    const longest = Math.min(2 * LONGEST, Math.max(LONGEST, ...[...tried].map(({ length }) => length + GROWTH)));
    const variationsOfInput = (parent: Input) =>
      variationsOf(parent.probe, this.#stock).flatMap((probe) => {
        const call = formatProbe(probe, 'python');
        if (call.length > longest || tried.has(call)) return [];
        tried.add(call);
        const input = this.describe(probe, parent);
        if (input.novelties.some((each) => this.#appraiser.isPointless(each))) return [];
        return { input, promise: gainOf({ ...input, call }, input.novelties) };
      });
    const bestVariations = (parents: Input[], most: number) =>
      parents
        .slice(0, MOST.parents)
        .flatMap(variationsOfInput)
        .sort((a, b) => b.promise - a.promise)
        .slice(0, most)
        .map(({ input }) => input);
    const short = known.filter(({ probe }) => formatProbe(probe, 'python').length <= longest);
    const once = bestVariations(short, MOST.once);
    const promising = once.filter(({ isStrange, novelties }) => !isStrange && !novelties.some(endsEarly));
    return [...known, ...once, ...bestVariations(firstOfEachSort(promising), MOST.twice)];
  }

  describe(probe: Probe, parent?: Input): Input {
    return { probe, parent, changes: parent && (parent.changes ?? 0) + 1, ...this.#appraiser.appraise(probe) };
  }
}

function firstOfEachSort(inputs: Input[]): Input[] {
  const sorts = groupBy(inputs, ({ novelties }) => [...new Set(novelties.map(({ kind }) => kind))].sort().join());
  return [...sorts.values()].flatMap((some) => some.slice(0, 1));
}
