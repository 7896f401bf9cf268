// Where all samples forget the same rule, none disagrees, and no near miss shows it. The design's words may.

import { type Expression, nodesOf } from '../../design/claims/examples/expression.ts';
import type { Probe } from '../../proof/examples/probe.ts';
import { groupBy } from '../../system/groups.ts';
import type { Doubt } from './choose.ts';
import { isExtreme } from './edges.ts';
import { isAccident, literalOf, type Row } from './rows.ts';
import { numberOf, textsIn, valuesIn } from './values.ts';

type Aspect = (row: Row) => unknown;
type Trait = (value: Expression) => boolean;

const scalarsOf = (values: Expression[]) =>
  values.flatMap((each) => (each.type === 'number' ? Number(each.text) : each.type === 'string' ? each.text : []));
const itemsOf = (value: Expression) => scalarsOf('items' in value ? value.items : []);

/** What a result may be like, with the words by which a design rules that out. */
const TRAITS: [Trait, RegExp][] = [
  [(value) => Math.abs(numberOf(value) % 1) > 0, /\b(?:round(?:s|ed)?|whole|integer)\b/i],
  [(value) => numberOf(value) < 0, /\b(?:never|not?|at least)\b|\b0\b|\bzero\b/i],
  [(value) => itemsOf(value).some((each, at, all) => each < (all[at - 1] ?? each)), /\b(?:sort|alphabetic|ascending)/i],
  [(value) => new Set(itemsOf(value)).size < itemsOf(value).length, /\b(?:once|unique|distinct|duplicate|different)/i],
  [(value) => value.type === 'string' && value.text !== value.text.toLowerCase(), /\blower[- ]?case/i],
];

const SPEAKS_OF_ERRORS = /\b(?:throw|raise|error|reject|refus)/i;

const ASPECTS: Aspect[] = [
  (row) => ranksOf(row).join(),
  (row) => formsOf(row).join(),
  hasEqualValues,
  ({ showsEffect }) => Boolean(showsEffect),
];

/** `limits` are the numbers of the design that the code lacks. */
export function doubtsFromWords(rows: Row[], words: string, limits: number[]): Doubt[] {
  const [known, fresh] = [rows.filter(({ isSettled }) => isSettled), rows.filter(({ isSettled }) => !isSettled)];
  const having = (trait: Trait, some: Row[]) =>
    some.filter(({ results: [own], isCommand }) => {
      const value = isCommand ? undefined : literalOf(own);
      return value !== undefined && nodesOf(value).some(trait);
    });
  const unheardOf = (trait: Trait) => (having(trait, known).length > 0 ? [] : having(trait, fresh));
  const sides = limits.flatMap((limit): Trait[] => [(it) => numberOf(it) < limit, (it) => numberOf(it) > limit]);
  const untried = groupBy(
    // A command can only show an error.
    fresh.filter(({ isUntried, isCommand }) => isUntried && (!isCommand || SPEAKS_OF_ERRORS.test(words))),
    ({ edge, limit }) => `${edge} ${limit}`,
  );
  return [
    ...TRAITS.map(
      ([trait, ruledOut]): Doubt => ({ rows: unheardOf(trait), reason: ruledOut.test(words) ? 'edge' : 'unusual' }),
    ),
    ...sides.map((trait): Doubt => ({ rows: unheardOf(trait), reason: 'edge' })),
    ...[...untried.values()].map(
      (some): Doubt => ({ rows: some, reason: some[0]?.edge === 'excess' ? 'near-miss' : 'edge' }),
    ),
    { rows: fresh.filter(({ showsEffect, changesState }) => showsEffect && changesState), reason: 'near-miss' },
  ];
}

/** Code that holds a part of a test's input may fit that input alone. `texts` are those that the design does not give. */
export function doubtsFromCopies(rows: Row[], texts: string[]): Doubt[] {
  const holds = (probe: Probe, text: string) => textsIn(valuesIn(probe)).some((each) => each.includes(text));
  const isReplaced = ({ base, probe, isSettled }: Row, text: string) =>
    !isSettled && base && holds(base, text) && !holds(probe, text) && valuesIn(base).length === valuesIn(probe).length;
  return texts.map((text) => ({ rows: rows.filter((row) => isReplaced(row, text)), reason: 'edge' }));
}

/** Code that looks a name up often forgets that it may be missing, and then crashes. */
export function doubtFromCrashes(rows: Row[], design: string): Doubt {
  const crashes = rows.filter(({ edge, results: [own = ''] }) => edge === 'unknown' && isAccident(own, design));
  return { rows: crashes, reason: 'edge' };
}

/** The ways in which a call may be unlike all known ones. The more of them it has, the more faults it can show. */
export function novelties(rows: Row[]): Doubt[] {
  // The first is a guess where no call is known.
  const known = rows.filter(({ isSettled }, at) => isSettled || at === 0);
  const plain = rows.filter(
    ({ isSettled, isOdd, edge, isCommand }) =>
      !isSettled && !isOdd && !isExtreme(edge) && edge !== 'capitals' && !isCommand,
  );
  const newIn = (some: Row[], aspectOf: Aspect) => {
    const seen = new Set(known.map(aspectOf));
    return some.filter((row) => !seen.has(aspectOf(row)));
  };
  const unlike = ASPECTS.map((aspectOf) => newIn(plain, aspectOf));
  // Nearly any call has a new result, so that alone makes none unusual.
  return [...unlike, newIn(unlike.flat(), ({ results }) => results[0])].map((some) => ({
    rows: some,
    reason: 'unusual',
  }));
}

/** For each of its values, how many of the others are smaller. */
function ranksOf({ probe }: Row): number[] {
  const scalars = scalarsOf(valuesIn(probe));
  return scalars.map((one) => scalars.filter((other) => typeof other === typeof one && other < one).length);
}

function hasEqualValues({ probe }: Row): boolean {
  const scalars = scalarsOf(valuesIn(probe));
  return new Set(scalars).size < scalars.length;
}

/** Its texts, with each word or number as one letter. */
function formsOf({ probe }: Row): string[] {
  return [...new Set(textsIn(valuesIn(probe)).map((text) => text.replace(/[\p{L}\p{N}]+/gu, 'a')))];
}
