// Which calls to ask about, given what each sample makes of each call, and what each answer would settle.

import type { Question } from '../../gap/question.ts';
import { groupBy } from '../../system/groups.ts';
import { distinctResults, isAlike, type Row } from './rows.ts';
import { gainOf } from './worth.ts';

export type Choice = Omit<Question, 'item'>;

/** Something about a function that is not settled, with the calls whose answers would settle it. */
export interface Doubt {
  rows: Row[];
  reason: (typeof GRAVEST_FIRST)[number];
  worth: number;
  /** Doubts of one kind tend to have one cause. */
  kind?: string;
}

const GRAVEST_FIRST = ['edge', 'near-miss', 'unusual'] as const;
const MAX_PRECAUTIONS = 3;

/** The calls that split the samples, and then those that settle the most of the doubts that are left. */
export function chooseCalls(rows: Row[], doubts: Doubt[], free: ReadonlySet<string>): Choice[] {
  const open = new Set(
    doubts.filter((doubt) => !doubt.rows.some(({ call, isSettled }) => isSettled || free.has(call))),
  );
  const pairs = [...open].flatMap((doubt) => doubt.rows.map((row) => ({ row, doubt })));
  const byRow = groupBy(pairs, ({ row }) => row);
  const settledBy = (row: Row) => byRow.get(row)?.flatMap(({ doubt }) => (open.has(doubt) ? doubt : [])) ?? [];
  const gainFrom = (row: Row) => gainOf(row, settledBy(row));
  const take = (row: Row, results: string[], reason: Choice['reason']): Choice => {
    for (const doubt of settledBy(row)) open.delete(doubt);
    return { call: row.call, results, reason };
  };

  const splits = splittingRows(rows, free, gainFrom);
  const disagreements = splits
    .filter(({ row }) => !row.isStrange)
    .map(({ row, results }) => take(row, results, 'disagreement'));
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
    precautions.push(take(best.row, distinctResults([best.row.results[0], best.row.proposed]), reason));
  }
  // Samples may differ without end on what the design never meant, so that must not use up the questions.
  const strange = splits.filter(({ row }) => row.isStrange).map(({ row, results }) => take(row, results, 'edge'));
  const all = [...disagreements, ...precautions.toSpliced(1, 0, ...strange)];
  return all.filter(({ call }, at) => all.findIndex((each) => each.call === call) === at);
}

/**
 * The call that best splits the samples, then the one that best splits those that agree with the first sample on it,
 * and so on. Samples that differ on a `free` call differ in a way that the author has allowed.
 */
export function splittingRows(rows: Row[], free: ReadonlySet<string>, gainFrom = (row: Row) => gainOf(row, [])) {
  const agreeing = (samples: number[], row: Row) => samples.filter((at) => isAlike(row, row.results[at]));
  const all = rows[0]?.results.map((_, at) => at) ?? [];
  const chosen: { row: Row; results: string[] }[] = [];
  for (let samples = rows.filter(({ call }) => free.has(call)).reduce(agreeing, all); ; ) {
    const [best] = rows
      .filter((row) => agreeing(samples, row).length < samples.length)
      .map((row) => ({ row, results: distinctResults(samples.map((at) => row.results[at])), gain: gainFrom(row) }))
      .sort(
        (a, b) =>
          Number(a.row.isStrange ?? false) - Number(b.row.isStrange ?? false) ||
          b.results.length - a.results.length ||
          b.gain - a.gain,
      );
    if (!best) return chosen;
    chosen.push(best);
    samples = agreeing(samples, best.row);
  }
}
