// Which calls to ask about, given what each sample makes of each call, and what each answer would settle.

import type { Question } from '../../gap/question.ts';
import { groupBy } from '../../system/groups.ts';
import { byVotes, isAlike, type Row } from './rows.ts';
import { chanceOfFault, gainOf, shareOf, WORTH } from './worth.ts';

export type Choice = Required<Omit<Question, 'item'>>;

/** Something about a function that is not settled, with the calls whose answers would settle it. */
export interface Doubt {
  rows: Row[];
  reason: (typeof GRAVEST_FIRST)[number];
  worth: number;
  /** Doubts of one kind tend to have one cause. */
  kind?: string;
}

interface Split {
  row: Row;
  results: string[];
  /** Of the samples, those that differ from the code in place. */
  share: number;
}

const GRAVEST_FIRST = ['edge', 'near-miss', 'unusual'] as const;
const MAX_PRECAUTIONS = 3;
const MAX_SPLITS = 3;
/** The least share of the samples that makes a question one that is always asked. */
const DISAGREEING = 1 / 4;
/** To choose from. Any other can be typed in. */
const MAX_RESULTS = 5;

/** The calls that split the samples, and then those that settle the most of the doubts that are left. `backers` is how many rivals vouch for the code. */
export function chooseCalls(rows: Row[], doubts: Doubt[], free: ReadonlySet<string>, backers = 0): Choice[] {
  const open = new Set(
    doubts.filter((doubt) => !doubt.rows.some(({ call, isSettled }) => isSettled || free.has(call))),
  );
  const pairs = [...open].flatMap((doubt) => doubt.rows.map((row) => ({ row, doubt })));
  const byRow = groupBy(pairs, ({ row }) => row);
  const settledBy = (row: Row) => byRow.get(row)?.flatMap(({ doubt }) => (open.has(doubt) ? doubt : [])) ?? [];
  const gainFrom = (row: Row) => gainOf(row, settledBy(row));
  const take = (row: Row, results: string[], reason: Choice['reason'], chance: number): Choice => {
    for (const doubt of settledBy(row)) open.delete(doubt);
    return { call: row.call, results, reason, doubt: Number((chance * shareOf(row)).toPrecision(2)) };
  };

  const disagreements = splittingRows(rows, free, gainFrom)
    // Samples may differ without end on what the design never meant, so that must not use up the questions.
    .filter(({ row }, at) => at < MAX_SPLITS && (at === 0 || !row.isStrange))
    .map(({ row, results, share }, at) => {
      const reason = share < DISAGREEING || row.isStrange ? 'dissent' : 'disagreement';
      // A split never makes a call less worth asking than it was.
      const least = settledBy(row).some((each) => each.reason === 'edge') ? chanceOfFault('edge', backers, at) : 0;
      return take(row, results, reason, Math.max(share, least));
    });
  const precautions: Choice[] = [];
  while (precautions.length < MAX_PRECAUTIONS) {
    // One question is trouble enough for a function that nothing speaks against.
    const counts = ({ reason }: Doubt) => reason !== 'unusual' || disagreements.length + precautions.length === 0;
    const [best] = rows
      .filter((row) => settledBy(row).some(counts))
      .map((row) => ({ row, gain: gainFrom(row) }))
      .filter(({ row, gain }) => !row.isStrange || gain > 0)
      .sort((a, b) => b.gain - a.gain);
    const reason = best && GRAVEST_FIRST.find((each) => settledBy(best.row).some((doubt) => doubt.reason === each));
    if (!reason) break;
    const results = byVotes([best.row.results[0], best.row.proposed]);
    precautions.push(take(best.row, results, reason, chanceOfFault(reason, backers, precautions.length)));
  }
  const all = [...disagreements, ...precautions];
  return all.filter(({ call }, at) => all.findIndex((each) => each.call === call) === at);
}

/**
 * The call on which the most samples differ from the first, then the same among those that agree with it there, and so
 * on. Samples that differ on a `free` call differ in a way that the author has allowed. Those that differ on a settled
 * one are wrong, and are heard only if there are no others.
 */
export function splittingRows(rows: Row[], free: ReadonlySet<string>, gainFrom = (row: Row) => gainOf(row, [])) {
  const agreeing = (samples: number[], row: Row) => samples.filter((at) => isAlike(row, row.results[at]));
  const all = rows[0]?.results.map((_, at) => at) ?? [];
  const allowed = rows.filter(({ call }) => free.has(call)).reduce(agreeing, all);
  const sound = rows.filter(({ isSettled }) => isSettled).reduce(agreeing, allowed);
  const chosen: Split[] = [];
  for (let samples = sound.length > 1 ? sound : allowed; ; ) {
    const [best] = rows
      .filter(({ isSettled }) => !isSettled)
      .map((row) => ({ row, share: 1 - agreeing(samples, row).length / samples.length }))
      .filter(({ share }) => share > 0)
      .map(({ row, share }) => ({ row, share, gain: WORTH.split * share * shareOf(row) + gainFrom(row) }))
      .sort((a, b) => b.gain - a.gain);
    if (!best) return chosen;
    const { row, share } = best;
    const results = byVotes(samples.map((at) => row.results[at])).slice(0, MAX_RESULTS);
    chosen.push({ row, results, share });
    samples = agreeing(samples, row);
  }
}
