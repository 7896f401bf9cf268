import type { Probe } from '../../proof/examples/probe.ts';
import type { Experience } from './experience.ts';
import { type Callee, isInField, isPart, isWhole } from './places.ts';
import { hasEmptyRange } from './ranges.ts';
import type { Rules } from './rules.ts';
import type { Trait } from './traits.ts';
import { WORTH } from './worth.ts';

/** Such a value may lie outside what a function takes, unless the design speaks of it. */
const EXTREMES = new Set<Trait['kind']>(['empty', 'spaces', 'zero', 'negative', 'missing', 'case', 'form']);
/** These come along with a value that the design speaks of, as the capitals of "ERROR" do. */
const INCIDENTAL = new Set<Trait['kind']>(['zero', 'case', 'form']);
const POINTLESS = new Set<Trait['kind']>(['empty', 'spaces', 'negative']);

/** A trait that no known call has. */
export interface Novelty extends Trait {
  worth: number;
  /** The design makes a rule for it. */
  isRuled: boolean;
}

/** Tells what is new about a call of one function, and how much that matters. */
export class Appraiser {
  readonly #callee: Callee;
  readonly #rules: Rules;
  readonly #experience: Experience;
  readonly #inCode: ReadonlySet<string>;
  /** One object for each, whichever call has it. */
  readonly #novelties = new Map<string, Novelty>();

  constructor(callee: Callee, rules: Rules, experience: Experience, inCode: ReadonlySet<string>) {
    this.#callee = callee;
    this.#rules = rules;
    this.#experience = experience;
    this.#inCode = inCode;
  }

  /** A strange call has a value that the design may not mean, so that any result would do. */
  appraise(probe: Probe): { novelties: Novelty[]; isStrange: boolean } {
    const leaves = this.#experience.leavesOf(probe);
    const all = [...this.#experience.newIn(probe, leaves)].map(([key, trait]) => {
      const novelty = this.#novelties.get(key) ?? this.#weigh(trait);
      this.#novelties.set(key, novelty);
      return novelty;
    });
    const meant = all.filter((each) => this.#isDesigned(each) || (each.isRuled && isExtreme(each)));
    const isMeant = ({ kind, place, isRuled }: Novelty) =>
      isRuled || (INCIDENTAL.has(kind) && meant.some((each) => place.startsWith(each.place)));
    const isStrange =
      all.some((each) => isExtreme(each) && !isMeant(each)) ||
      leaves.all.some((leaf) => this.#experience.isFar(leaf)) ||
      (hasEmptyRange(leaves.all) && !this.#experience.hasEmptyRange && !this.#rules.allowReversal());
    return { novelties: all.some(endsEarly) ? all.filter(endsEarly) : all, isStrange };
  }

  /** Nobody means a negative size for a new object or a blank name in a record, and an answer would only bend the code. */
  isPointless(trait: Novelty): boolean {
    const { kind, place, isRuled } = trait;
    const isAside = isInField(place) || !place.startsWith(`${this.#callee.name}(`);
    return !isRuled && isAside && place !== '' && POINTLESS.has(kind) && !this.#experience.holdsItems(place);
  }

  #weigh(trait: Trait): Novelty {
    const { kind, place, detail } = trait;
    const isUnheeded = this.#isDesigned(trait) && !this.#inCode.has(String(detail));
    const isNull = detail === 'null' && this.#rules.allowNull(place);
    const isRuled = kind === 'optional' || isUnheeded || isNull || this.#rules.speakOf(kind);
    return { ...trait, isRuled, worth: isRuled ? WORTH.ruled : this.#plainWorth(trait) };
  }

  #plainWorth(trait: Trait): number {
    if (this.#isDesigned(trait)) return WORTH.named;
    if (isExtreme(trait)) return 0;
    return trait.kind === 'comparison' ? WORTH.comparison : WORTH.plain;
  }

  /** Of a line before the call, where the call has arguments of its own. */
  #isEarlier({ place }: Trait): boolean {
    const { name, parameters } = this.#callee;
    return parameters.length > 0 && place !== '' && !place.startsWith(`${name}(`);
  }

  #isDesigned(trait: Trait): boolean {
    const { kind, place, detail } = trait;
    const { numbers, texts } = this.#rules.named;
    return (
      kind === 'named' &&
      !isPart(place) &&
      !this.#isEarlier(trait) &&
      [...numbers, ...texts].some((each) => each === detail)
    );
  }
}

/** Code has little more to do with such an argument, so that the call's other traits do not show. */
export function endsEarly({ kind, place, isRuled }: Novelty): boolean {
  return isWhole(place) && (kind === 'empty' || kind === 'missing' || (kind === 'unknown' && isRuled));
}

/** An object is made empty, so that is no extreme for one. */
function isExtreme({ kind, place }: Trait): boolean {
  return EXTREMES.has(kind) && place !== '';
}
