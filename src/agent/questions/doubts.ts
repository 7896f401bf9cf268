// Where all samples forget the same rule, none disagrees, and no near miss shows it. An untried trait may.

import { groupBy } from '../../system/groups.ts';
import type { Doubt } from './choose.ts';
import type { Inputs } from './inputs.ts';
import { isKey, isPart, isWhole, leavesOf, leavesOfLine } from './places.ts';
import { isAccident, isAlike, type Row, THROWN, THROWS } from './rows.ts';
import { speaksOfErrors } from './rules.ts';
import { keyOf, type Trait, traitsOf } from './traits.ts';
import { shownBy } from './views.ts';
import { WORTH } from './worth.ts';

/** One for each trait that no known call has. */
export function doubtsFromInputs(rows: Row[]): Doubt[] {
  const found = rows.flatMap((row) => (row.isMute ? [] : row.novelties.map((trait) => ({ row, trait }))));
  return [...groupBy(found, ({ trait }) => trait)].flatMap(([trait, having]): Doubt[] => {
    const { kind, worth, isRuled } = trait;
    const some = having.map(({ row }) => row);
    return worth > 0 ? [{ rows: some, kind, worth, reason: isRuled ? 'edge' : 'unusual' }] : [];
  });
}

/** One for each trait that no known result has. `inCode` is what the function's file spells out. */
export function doubtsFromResults(rows: Row[], { rules, named, callee }: Inputs, inCode: ReadonlySet<string>): Doubt[] {
  // A result below zero is no surprise if a value was.
  const isFair = ({ isMute, novelties }: Row) =>
    !isMute && !novelties.some((each) => each.kind === 'negative' && !each.isRuled);
  const found = rows.filter(isFair).flatMap((row) => {
    const { result, seen } = shownBy(row);
    const leaves = [
      ...(result && !row.isCommand ? leavesOf(result, '', callee) : []),
      ...(seen ? leavesOf(seen, row.view ?? '', callee) : []),
    ];
    const values = leaves.filter(({ place }) => !isPart(place) && !isKey(place));
    return traitsOf(values, named).map((trait) => ({ row, trait }));
  });
  const known = found.filter(({ row }) => row.isTested).map(({ trait }) => trait);
  const [keys, places] = [new Set(known.map(keyOf)), new Set(known.map(({ place }) => place))];
  const isPastLimit = ({ kind, place, detail }: Trait) =>
    kind === 'side' && places.has(place) && !inCode.has(String(detail).slice(1));
  return [...groupBy(found, ({ trait }) => keyOf(trait))].flatMap(([key, having]): Doubt[] => {
    const trait = having[0]?.trait;
    if (!trait || keys.has(key)) return [];
    const doubt = { rows: having.map(({ row }) => row), kind: `result ${trait.kind}` };
    return rules.ruleOut(trait) || isPastLimit(trait)
      ? [{ ...doubt, worth: WORTH.ruledOut, reason: 'edge' }]
      : [{ ...doubt, worth: WORTH.result, reason: 'unusual' }];
  });
}

/** A rival that an answer on an odd call proves wrong may still be right where it differs on an ordinary one. */
export function doubtsFromRivals(rows: Row[]): Doubt[] {
  const ordinary = rows.filter(({ isStrange, isSettled }) => !isStrange && !isSettled);
  const differing = (rows[0]?.results ?? []).map((_, at) =>
    ordinary.filter((row) => !isAlike(row, row.results[at]) && !THROWN.test(row.results[at] ?? '')),
  );
  return differing.map((some) => ({ rows: some, kind: 'rival', worth: WORTH.ruled, reason: 'edge' }));
}

/** A method may do more or less to its object than its tests look at. No test at all looks at the `unseen` fields. */
export function doubtsFromViews(rows: Row[], unseen: string[]): Doubt[] {
  const telling = rows.filter(({ showsEffect }) => showsEffect);
  // The design speaks of a change that the code never makes.
  if (telling.length === 0)
    return [{ rows: rows.filter(({ view, isTested }) => view && !isTested), worth: WORTH.ruled, reason: 'edge' }];
  const taken = new Set(rows.filter(({ isTested }) => isTested).map(({ view }) => view));
  return [
    { rows: telling.filter(({ view }) => !taken.has(view)), worth: WORTH.hint, reason: 'near-miss' },
    { rows: telling.filter(({ view = '' }) => unseen.includes(view)), worth: WORTH.ruledOut, reason: 'edge' },
  ];
}

/** Code that holds a part of a test's input may fit that input alone. `texts` are those that the design does not give. */
export function doubtsFromCopies(rows: Row[], { callee }: Inputs, texts: string[]): Doubt[] {
  const holds = ({ probe }: Row, text: string) =>
    probe
      .flatMap((line) => leavesOfLine(line, callee))
      .some(({ value }) => value.type === 'string' && value.text.includes(text));
  const unknown = rows.filter(({ novelties }) =>
    novelties.some(({ kind }) => kind === 'unknown' || kind === 'missing'),
  );
  return texts.map((text) => ({
    rows: unknown.filter((row) => row.parent && holds(row.parent, text) && !holds(row, text)),
    ...{ kind: 'copy', worth: WORTH.ruled, reason: 'edge' },
  }));
}

/** Code often forgets that a name may be missing or a list empty, and then crashes. */
export function doubtFromCrashes(rows: Row[], design: string): Doubt {
  const isForgotten = ({ novelties, call, results: [own = ''] }: Row) =>
    novelties.some(({ kind, place, isRuled }) => {
      const isEmptyList = isWhole(place) && (place === '' || call.includes('[]'));
      if (kind === 'empty' ? !isRuled && !isEmptyList : kind !== 'unknown' && kind !== 'missing') return false;
      return (
        isAccident(own, design) || (isRuled && THROWN.test(own) && !design.includes(own.replace(THROWN, '').trim()))
      );
    });
  const shows = ({ isCommand, results: [own = ''] }: Row) => !isCommand || THROWN.test(own);
  return { rows: rows.filter(shows).filter(isForgotten), worth: WORTH.crash, reason: 'edge' };
}

/** A small model adds checks of its own, or refuses all that no test has. */
export function doubtFromRefusals(rows: Row[], words: string, code: string): Doubt {
  const isUnasked = THROWS.test(code) && !speaksOfErrors(words);
  const refused = rows.filter(({ results: [own = ''] }) => isUnasked && THROWN.test(own));
  return { rows: refused, worth: WORTH.ruledOut, reason: 'edge' };
}
