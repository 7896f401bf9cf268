// The calls on which a function is compared with others, with what the code in place gives.

import { quotedIn, wordsIn } from '../../code/syntax/words.ts';
import type { Expression } from '../../design/claims/examples/expression.ts';
import { callsName, formatProbe, type Line, type Probe, untilCallOf } from '../../proof/examples/probe.ts';
import type { Family } from '../../proof/examples/protocol.ts';
import { ifUnchanged, looksAtArguments, withIterators } from '../questions/arguments.ts';
import { changesState, speaksOfChange } from '../questions/effects.ts';
import { type Input, Inputs } from '../questions/inputs.ts';
import { nameOf } from '../questions/places.ts';
import { isAlike, type Row, THROWN } from '../questions/rows.ts';
import { speaksOfErrors } from '../questions/rules.ts';
import { showsEffect, viewsIn, viewsOfFields, withView } from '../questions/views.ts';
import { declarationsAtHand, listsAmong } from './at-hand.ts';
import type { Calls } from './calls.ts';
import { fewOf, type Known } from './known.ts';
import type { Materials } from './prompt.ts';
import type { EditedFile } from './source.ts';
import { callName, type Step } from './step.ts';

/** A sentence on these may hold a result that is not meant for them, as "5 if less than 50" does. */
const VAGUE = new Set(['comparison', 'order', 'tie', 'case']);
const RETURNS = /\breturn +\S/;
/** The keys in one do not show that they are fields. */
const EXAMPLE = /\w\(.*\)`? (?:→|=>).*/g;

export interface Table {
  rows: Row[];
  inputs: Inputs;
  /** Those of the rows that show the code changing what it is given, or needing a list where any iterable should do. */
  misusing: Row[];
}

type Draft = Omit<Row, 'call' | 'results'>;

interface Setting {
  family: Family;
  calls: Calls;
  materials: Materials;
}

export async function tableOf(step: Step, source: EditedFile, known: Known, setting: Setting): Promise<Table> {
  const { family, calls, materials } = setting;
  const { called, parameters, probes, related } = known;
  const name = callName(called);
  const code = (await materials.bench.codeOf(step)) ?? '';
  const endsInCall = (probe: Probe) => callsName(name, probe.at(-1) as Line);
  const hasResult = probes.some(endsInCall);
  const words = materials.notes.of(step).join('\n');
  const hasEffect = !hasResult || changesState(code) || (step.owner !== undefined && speaksOfChange(words));
  const general = materials.notes.general.join('\n');
  const atHand = await declarationsAtHand(step, source, materials.bench);
  const inputs = new Inputs(
    { name, parameters, fields: new Set(wordsIn(materials.design.replace(EXAMPLE, ''))) },
    fewOf(probes.map((probe) => asOneLine(name, probe) ?? untilCallOf(name, probe))),
    {
      words,
      general,
      lists: listsAmong([...quotedIn(`${words}\n${general}`), ...wordsIn(code)], atHand),
      code,
      changing: await changingOf(known.methods, materials),
      oldCode: await materials.bench.inheritedCode(step),
      related,
      hasEffect,
    },
  );

  // An error is then sure to be the method's, and not the look's.
  const throwing = known.methods.filter((each) => speaksOfErrors(materials.notes.of(each).join('\n'))).map(callName);
  const views = hasEffect
    ? [...viewsOfFields(probes, known.unseen), ...viewsIn([...probes, ...related], [name, ...throwing])]
    : [];
  const tested = (known.isGuess ? [] : probes).map((probe): Draft => {
    const view = endsInCall(probe) ? undefined : nameOf((probe.at(-1) as Line).expression);
    return { probe, novelties: [], isTested: true, view };
  });
  const rows = await calls.withResults(rowsOf(tested, inputs.all(), views, hasResult, family));

  const earlier = [...new Set(rows.flatMap(({ lookBefore }) => lookBefore ?? []))];
  const seen = await calls.evaluate(earlier.map((call) => ({ call })));
  for (const row of rows) {
    row.showsEffect = showsEffect(row, seen[earlier.indexOf(row.lookBefore ?? '')]);
    const [own = ''] = row.results;
    const isStated =
      row.changes === 1 &&
      row.novelties.some(({ isRuled, kind }) => isRuled && !VAGUE.has(kind) && inputs.rules.give(own, kind));
    row.isSettled = row.isTested || isStated;
    row.isMute = row.isCommand && views.length > 0 && !THROWN.test(own);
  }
  const changed = step.owner || called !== step || !RETURNS.test(code) ? [] : await changedArguments(known, setting);
  const misusing = [...changed, ...(family === 'python' ? await failedIterators(rows, known, setting) : [])];
  return { rows: [...rows, ...misusing], inputs, misusing };
}

async function changingOf(methods: Step[], { bench }: Materials): Promise<string[]> {
  const codes = await Promise.all(methods.map((each) => bench.codeOf(each)));
  return methods.filter((each, at) => !each.isConstructor && changesState(codes[at] ?? '')).map(callName);
}

/** `report(3).total`, for a test that keeps the result and looks at one part of it. The whole may be too long to ask for. */
function asOneLine(name: string, [made, look, more]: Probe): Probe | undefined {
  const part = look?.expression;
  const isLook = made?.binds && !more && callsName(name, made) && part?.type === 'member' && part.of.type === 'name';
  return isLook ? [{ expression: { ...part, of: made.expression } }] : undefined;
}

/** Each input by itself, and with each view. */
function rowsOf(tested: Draft[], inputs: Input[], views: Expression[], hasResult: boolean, family: Family): Row[] {
  const byCall = new Map<string, Row>();
  const add = (draft: Draft): Row => {
    const call = formatProbe(draft.probe, family);
    const row = byCall.get(call) ?? { ...draft, call, results: [] };
    byCall.set(call, row);
    return row;
  };
  const addAll = (draftOf: (probe: Probe) => Omit<Draft, 'novelties'> | undefined) => {
    const made = new Map<Input | undefined, Row>();
    for (const input of inputs) {
      const draft = draftOf(input.probe);
      if (draft) made.set(input, add({ ...input, ...draft, parent: made.get(input.parent) }));
    }
  };
  tested.forEach(add);
  addAll((probe) => ({ probe, isCommand: !hasResult }));
  for (const view of views) {
    addAll((plain) => {
      const probe = withView(plain, view, hasResult);
      const lookBefore = formatProbe(plain.with(-1, { expression: view }), family);
      return probe && { probe, lookBefore, view: nameOf(view), isBeside: hasResult };
    });
  }
  return [...byCall.values()];
}

/** Not for a function that returns nothing, which is meant to change what it is given. */
async function changedArguments({ probes, parameters }: Known, { family, calls }: Setting): Promise<Row[]> {
  const looks = probes.flatMap((probe) =>
    looksAtArguments(
      probe,
      parameters.map(({ name }) => name),
    ),
  );
  const rows = await calls.withResults(looks.map((probe) => asideRow(probe, family)));
  return rows
    .map((row) => ({ ...row, proposed: ifUnchanged(row, family) }))
    .filter((row) => !isAlike(row, row.proposed));
}

async function failedIterators(
  known: Row[],
  { called, parameters }: Known,
  { family, calls }: Setting,
): Promise<Row[]> {
  const drafts = known
    .filter(({ isTested }) => isTested)
    .flatMap(({ probe, results: [proposed] }) =>
      withIterators(probe, called.name, parameters).map((each) => ({ ...asideRow(each, family), proposed })),
    );
  return (await calls.withResults(drafts)).filter((row) => !isAlike(row, row.proposed));
}

/** One that is there for a single doubt. */
function asideRow(probe: Probe, family: Family): Row {
  return { probe, call: formatProbe(probe, family), results: [], novelties: [], isMute: true };
}
