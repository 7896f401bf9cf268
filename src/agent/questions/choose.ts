// Which calls to ask about, given what each sample makes of each call, and what each answer would settle.

import type { Question } from '../../gap/question.ts';
import { isExtreme } from './edges.ts';
import { distinctResults, isAlike, NOTHING, type Row } from './rows.ts';

export type Choice = Omit<Question, 'item'>;

/** Something about a function that is not settled, with the calls whose answers would settle it. */
export interface Doubt {
  rows: Row[];
  reason: (typeof GRAVEST_FIRST)[number];
}

const GRAVEST_FIRST = ['edge', 'near-miss', 'unusual'] as const;
const WEIGHTS = { edge: 6, 'near-miss': 2, unusual: 1 };
/** What a call's worth loses if the design does not speak of its edge, if it finds nothing, and for each character. */
const COSTS = { odd: 4, nothing: 1.2, character: 0.02 };
const MAX_PRECAUTIONS = 3;

/** The calls that split the samples, and then those that settle the most of the doubts that are left. */
export function chooseCalls(rows: Row[], doubts: Doubt[], free: ReadonlySet<string>): Choice[] {
  let open = doubts.filter((doubt) => doubt.rows.length > 0 && !doubt.rows.some(({ call }) => free.has(call)));
  const settledBy = (row: Row) => open.filter((doubt) => doubt.rows.includes(row));
  const worthOf = (row: Row) => settledBy(row).reduce((sum, { reason }) => sum + WEIGHTS[reason], 0) - costOf(row);
  const take = (row: Row) => {
    open = open.filter((doubt) => !doubt.rows.includes(row));
  };

  const splits = splittingRows(rows, free, worthOf);
  const chosen = splits
    .filter(({ row }) => !isStrange(row))
    .map(({ row, results }): Choice => {
      take(row);
      return { call: row.call, results, reason: 'disagreement' };
    });
  for (let count = 0; count < MAX_PRECAUTIONS; count++) {
    const reason = GRAVEST_FIRST.find((each) => open.some((doubt) => doubt.reason === each));
    const candidates = open.filter((doubt) => doubt.reason === reason).flatMap((doubt) => doubt.rows);
    const [best] = [...new Set(candidates)].sort((a, b) => worthOf(b) - worthOf(a));
    if (!reason || !best) break;
    take(best);
    chosen.push({ call: best.call, results: distinctResults([best.results[0], best.proposed]), reason });
  }
  // Samples may differ without end on what the design never meant, so that must not use up the questions.
  const strange = splits
    .filter(({ row }) => isStrange(row))
    .map(({ row, results }): Choice => ({ call: row.call, results, reason: 'edge' }));
  const isUnusual = ({ reason }: Choice) => reason === 'unusual';
  const all = [...chosen.filter((each) => !isUnusual(each)), ...strange, ...chosen.filter(isUnusual)];
  return all.filter(({ call }, at) => all.findIndex((each) => each.call === call) === at);
}

/**
 * The call that best splits the samples, then the one that best splits those that agree with the first sample on it,
 * and so on. Samples that differ on a `free` call differ in a way that the author has allowed.
 */
export function splittingRows(rows: Row[], free: ReadonlySet<string>, worthOf = (row: Row) => -costOf(row)) {
  const agreeing = (samples: number[], row: Row) => samples.filter((at) => isAlike(row, row.results[at]));
  const all = rows[0]?.results.map((_, at) => at) ?? [];
  const chosen: { row: Row; results: string[] }[] = [];
  for (let samples = rows.filter(({ call }) => free.has(call)).reduce(agreeing, all); ; ) {
    const [best] = rows
      .filter((row) => agreeing(samples, row).length < samples.length)
      .map((row) => ({ row, results: distinctResults(samples.map((at) => row.results[at])) }))
      .sort(
        (a, b) =>
          Number(isOdd(a.row)) - Number(isOdd(b.row)) ||
          b.results.length - a.results.length ||
          worthOf(b.row) - worthOf(a.row),
      );
    if (!best) return chosen;
    chosen.push(best);
    samples = agreeing(samples, best.row);
  }
}

/** The design may not mean such a call, so that any result would do. */
function isStrange({ edge, argument, isUntried }: Row): boolean {
  // An object is made empty, so that is no extreme for one.
  return !isUntried && (edge === 'capitals' || (isExtreme(edge) && argument !== undefined));
}

function isOdd(row: Row): boolean {
  return isStrange(row) || Boolean((row.isOdd && !row.isUntried) || row.isIndirect);
}

function costOf(row: Row): number {
  const isIdle = row.isUntried ? Boolean(row.hasIdleBase) : NOTHING.test(row.results[0] ?? '');
  return Number(isOdd(row)) * COSTS.odd + Number(isIdle) * COSTS.nothing + row.call.length * COSTS.character;
}
