import { isDeepStrictEqual } from 'node:util';
import { commandsOf, type Line, type Probe } from '../../proof/examples/probe.ts';
import { groupBy } from '../../system/groups.ts';
import { type Callee, isKey, isPart, isWhole, type Leaf, leavesOfLine, nameOf, numberOf } from './places.ts';
import { hasEmptyRange } from './ranges.ts';
import { comparisonsOf, keyOf, type Named, type Trait, traitsOf } from './traits.ts';

/** So many times smaller or larger than all known numbers at its place, as 7 is for a year. */
const FAR = { below: 50, belowIfNamed: 500, above: 30 };
const LONG_HISTORY = 3;

/** The values of a call's last line, and of all its lines. */
interface Leaves {
  own: Leaf[];
  all: Leaf[];
}

/** What the known calls of a function have tried. Each ends in a call of it. */
export class Experience {
  /** With the values of the `related` calls, those of all methods of its class. */
  readonly byPlace: Map<string, Leaf[]>;
  readonly hasEmptyRange: boolean;
  readonly #callee: Callee;
  readonly #named: Named;
  /** For a place whose text is looked up, the places where a known call has that text too. */
  readonly #links = new Map<string, string[]>();
  readonly #seen: Map<string, Trait>;
  readonly #largest: number;

  constructor(callee: Callee, named: Named, known: Probe[], related: Probe[]) {
    const leaves = [...known, ...related].flat().flatMap((line) => leavesOfLine(line, callee));
    this.#callee = callee;
    this.#named = named;
    this.byPlace = groupBy(leaves, ({ place }) => place);
    this.#largest = Math.max(0, ...leaves.map(({ value }) => numberOf(value) || 0), ...named.numbers);
    for (const { own, all } of known.map((probe) => this.leavesOf(probe))) {
      for (const leaf of own) {
        const twins = twinsOf(leaf, all).filter((each) => !(isWhole(each.place) && own.includes(each)));
        const places = twins.map(({ place }) => place);
        if (isKey(leaf.place) ? places.some(isKey) : places.length > 0) this.#links.set(leaf.place, places);
      }
    }
    this.hasEmptyRange = known.some((probe) => hasEmptyRange(this.leavesOf(probe).all));
    this.#seen = new Map(known.flatMap((probe) => this.#traitsOf(probe, this.leavesOf(probe))));
  }

  leavesOf(probe: Probe): Leaves {
    const byLine = probe.map((line) => leavesOfLine(line, this.#callee));
    return { own: byLine.at(-1) ?? [], all: byLine.flat() };
  }

  /** The traits of a call that no known one has, by their keys. */
  newIn(probe: Probe, leaves: Leaves): Map<string, Trait> {
    return new Map(this.#traitsOf(probe, leaves).filter(([key]) => !this.#seen.has(key)));
  }

  holdsItems(place: string): boolean {
    return this.byPlace.get(place)?.some(({ value }) => 'items' in value || 'entries' in value) ?? false;
  }

  isFar({ place, value }: Leaf): boolean {
    const number = numberOf(value);
    const isNamed = this.#named.numbers.some((each) => Math.abs(each - number) <= 1);
    const known = this.byPlace.get(place)?.map((each) => numberOf(each.value)) ?? [number];
    // The design may have named it for another parameter.
    if (!(number > 0) || (isNamed && isWhole(place) && number * FAR.belowIfNamed > Math.min(...known))) return false;
    const most = Math.min(1.5 * this.#largest + 1, FAR.above * Math.max(1, ...known));
    return (number > most && !isNamed) || number * FAR.below < Math.min(...known);
  }

  #traitsOf(probe: Probe, { own, all }: Leaves): [key: string, Trait][] {
    // Only the function itself can find a word unknown, and one that it looks up is missing instead.
    const counts = ({ kind, place }: Trait) =>
      kind !== 'unknown' || (!this.#links.has(place) && !isPart(place) && own.some((each) => each.place === place));
    return [
      ...traitsOf(all, this.#named).filter(counts),
      ...comparisonsOf(own, all),
      ...own.flatMap((leaf) => this.#traitsOfOwn(leaf, all)),
      ...(probe.length > 1 ? traitsOfHistory(probe) : []),
    ].map((trait) => [keyOf(trait), trait]);
  }

  #traitsOfOwn(leaf: Leaf, all: Leaf[]): Trait[] {
    const { place, value } = leaf;
    const [first, ...others] = this.byPlace.get(place) ?? [];
    if (!first) return isWhole(place) ? [{ kind: 'optional', place }] : [];
    if (!('text' in value)) return [];
    const links = value.type === 'string' ? this.#links.get(place) : undefined;
    if (links && !twinsOf(leaf, all).some((twin) => links.includes(twin.place))) return [{ kind: 'missing', place }];
    const isFirst = (other: Leaf) => isDeepStrictEqual(other.value, first.value);
    return !isFirst(leaf) && others.every(isFirst) ? [{ kind: 'value', place }] : [];
  }
}

/** What has been done to the object before the call. */
function traitsOfHistory(probe: Probe): Trait[] {
  const done = commandsOf(probe);
  if (done.length === 0) return [{ kind: 'empty', place: '' }];
  const { expression: last } = probe.at(-1) as Line;
  return [
    { kind: 'size', place: '', detail: Math.min(done.length, LONG_HISTORY) },
    ...done.map(
      ({ expression }): Trait =>
        isDeepStrictEqual(expression, last)
          ? { kind: 'repeated', place: '' }
          : { kind: 'value', place: '', detail: nameOf(expression) },
    ),
  ];
}

/** The same word at other places. */
function twinsOf(leaf: Leaf, all: Leaf[]): Leaf[] {
  const wordOf = ({ value }: Leaf) => value.type === 'string' && value.text.toLowerCase().replace(/^\W+|\W+$/g, '');
  const word = wordOf(leaf);
  return word ? all.filter((other) => other.place !== leaf.place && wordOf(other) === word) : [];
}
