import { commandsOf, formatProbe, type Probe } from '../../proof/examples/probe.ts';
import { groupBy } from '../../system/groups.ts';
import { Experience } from './experience.ts';
import { Appraiser, endsEarly, type Novelty } from './novelty.ts';
import { type Callee, leavesOfLine } from './places.ts';
import { Rules, spelledIn } from './rules.ts';
import type { Named } from './traits.ts';
import { type Stock, variationsOf } from './variations.ts';
import { gainOf, LONGEST } from './worth.ts';

/** How many calls each round of changes starts from, and how many it adds. */
const ROUNDS = [
  { parents: 6, added: 130 },
  { parents: 6, added: 60 },
  { parents: 3, added: 30 },
];
/** A call may be so much longer than a known one, up to twice the usual limit. */
const GROWTH = 40;
const OPERAND = /(?:[<>=]=?|%) ?(-?\d+(?:\.\d+)?)\b/g;
/** A word that the code gives is a result, and no input. */
const RETURNED = /(?:\breturn|\belse|[?:]) ['"][\w-]+['"]/g;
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
  /** The code in place, and what it replaced. */
  code: string;
  oldCode?: string;
  /** The known calls of all methods of its class. */
  related?: Probe[];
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
  constructor(callee: Callee, known: Probe[], { words, code, oldCode = '', related = [], hasEffect }: Surroundings) {
    const takesOnlyNumbers = known.every(
      ([line, more]) => line && !more && leavesOfLine(line, callee).every(({ value }) => value.type === 'number'),
    );
    // An empty list may be given as its length. What the old code refused is an input still.
    const said = takesOnlyNumbers ? words.replace(/\bempty\b/gi, 'zero') : words;
    const rules = new Rules(COMPARES_WITH_ZERO.test(oldCode) ? `${said}\nnegative` : said, callee);
    const compared = [...`${code}\n${oldCode}`.matchAll(OPERAND)].map(([, number]) => Number(number));
    const returned = code.match(RETURNED)?.join() ?? '';
    const named = {
      numbers: [...new Set([...rules.named.numbers, ...compared])],
      texts: rules.named.texts.filter((text) => !/^\p{L}/u.test(text) || !returned.includes(text)),
    };
    const experience = new Experience(callee, named, known, related);
    const commands = [...known, ...related].flatMap(commandsOf);
    this.callee = callee;
    this.rules = rules;
    this.named = named;
    this.#known = known;
    this.#appraiser = new Appraiser(callee, rules, experience, spelledIn(code));
    this.#stock = {
      ...{ callee, named, hasEffect, known: experience.byPlace },
      wantsTies: rules.speakOf({ kind: 'tie', place: '' }),
      commands: [...new Map(commands.map((line) => [JSON.stringify(line), line])).values()],
    };
  }

  /** The known calls, then those with one thing changed, then the most promising with two and with three. */
  all(): Input[] {
    const found = this.#known.map((probe) => this.describe(probe));
    const tried = new Set(this.#known.map((probe) => formatProbe(probe, 'python')));
    const longest = Math.min(2 * LONGEST, Math.max(LONGEST, ...[...tried].map(({ length }) => length + GROWTH)));
    const variationsOfInput = (parent: Input) =>
      variationsOf(parent.probe, this.#stock).flatMap((probe) => {
        const call = formatProbe(probe, 'python');
        if (call.length > longest || tried.has(call)) return [];
        tried.add(call);
        const input = this.describe(probe, parent);
        return { input, promise: gainOf({ ...input, call }, input.novelties) };
      });
    let promising = found.filter(({ probe }) => formatProbe(probe, 'python').length <= longest);
    for (const { parents, added } of ROUNDS) {
      const fresh = promising.slice(0, parents).flatMap(variationsOfInput);
      const best = fresh
        .sort((a, b) => b.promise - a.promise)
        .slice(0, added)
        .map(({ input }) => input);
      found.push(...best);
      promising = firstOfEachSort(best.filter(({ isStrange, novelties }) => !isStrange && !novelties.some(endsEarly)));
    }
    return found;
  }

  describe(probe: Probe, parent?: Input): Input {
    return { probe, parent, changes: parent && (parent.changes ?? 0) + 1, ...this.#appraiser.appraise(probe) };
  }
}

function firstOfEachSort(inputs: Input[]): Input[] {
  const sorts = groupBy(inputs, ({ novelties }) => [...new Set(novelties.map(({ kind }) => kind))].sort().join());
  return [...sorts.values()].flatMap((some) => some.slice(0, 1));
}
