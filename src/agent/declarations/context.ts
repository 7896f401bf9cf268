import { type Declaration, qualifiedName } from '../../code/facts.ts';
import { wordsIn } from '../../code/syntax/words.ts';
import { fitting } from './budget.ts';
import { routesIn } from './routes.ts';
import { openingOf } from './signature.ts';
import { codeAt, type EditedFile, enclose } from './source.ts';
import { spokenIn, tellingTermsOf } from './spoken-names.ts';
import type { Step } from './step.ts';
import type { Workbench } from './workbench.ts';

interface Entry {
  code: string;
  /** Lower goes first when room is short. */
  rank: number;
  isMember: boolean;
}

/** Declarations in one file. */
const CROWD = 30;
const PLAIN_WORD = /^[a-z]+$/;
const NAMELESS = /^export default (?=[[{])/;
/** A function longer than this is shown by its signature alone. */
const LONGEST_SHOWN = 500;
const RANKS = { named: 0, member: 1, akin: 2, other: 3 };
/** The share of the room for neighbours that nothing names. In a large file, they would take all of it. */
const NEIGHBOURS_SHARE = 0.2;

/**
 * The code that a step may use: what its notes and tests name, the state of its class, and its neighbours' signatures.
 * Entries keep the order of the file, so that one step's prompt starts like the last one's.
 */
export async function contextOf(
  step: Step,
  source: EditedFile,
  { bench, stubs, failed }: { bench: Workbench; stubs: Set<Step>; failed: Set<Step> },
  { asCode, said }: { asCode: Set<string>; said: string },
  { budget, showsUnrelated: widens }: { budget: number; showsUnrelated: boolean },
): Promise<string> {
  // Among so many, a plain word such as "last" is a name by chance, and a few unrelated ones are of no use.
  const isCrowded = source.facts.declarations.filter(({ owner, local }) => !owner && !local).length > CROWD;
  const showsUnrelated = widens && !isCrowded;
  const trustsWords = widens || !isCrowded;
  const wanted = new Set([...asCode, ...wordsIn(said).filter((word) => trustsWords || !PLAIN_WORD.test(word))]);
  const isSpoken = spokenIn(said);
  const isAkin = (name: string) =>
    areAkin(name, step.name) || (isSpoken(name) && (trustsWords || tellingTermsOf(name).length > 1));
  const isAmong = (steps: Set<Step>, { name, owner }: Declaration) =>
    [...steps].some((each) => each.name === name && each.owner === owner);
  const isStub = (declaration: Declaration) => isAmong(stubs, declaration);
  const isShown = (each: Declaration) =>
    !each.local &&
    !(each.name === step.name && each.owner === step.owner) &&
    (each.owner ? each.owner === step.owner && !isAttribute(each, source) : each.name !== step.owner) &&
    (!isStub(each) || (wanted.has(each.name) && !each.owner));
  // Of overloads and other namesakes, the last is the one that runs.
  const distinct = new Map(source.facts.declarations.filter(isShown).map((each) => [qualifiedName(each), each]));
  const own = [...distinct.values()].map((each) => {
    const entry = entryOf(each, source, wanted, isAkin);
    // A small model copies the code that it is shown, even if that has failed.
    const isFailed = each.kind === 'function' && !each.isConstructor && isAmong(failed, each);
    return isFailed ? { ...entry, code: outline(each, source) } : entry;
  });

  const named = new Set([
    ...wanted,
    ...own.flatMap(({ code, rank }) => (rank === RANKS.named ? (code.match(/\b[A-Z]\w+/g) ?? []) : [])),
  ]);
  const foreign = [...(await bench.declaredElsewhere(source))]
    .filter(([name]) => !distinct.has(name) && (name !== step.name || step.owner))
    .filter(([name, { declaration }]) => named.has(name) || ((showsUnrelated || isAkin(name)) && !isStub(declaration)))
    .map(([, { declaration, home }]) => entryOf(declaration, home, named, isAkin));
  const examples = step.kind === 'route' ? routeExamples(source) : [];

  const entries = [...foreign, ...own, ...examples];
  // A route hangs on an object that its design does not name.
  const showsAll = showsUnrelated || step.kind === 'route';
  const ranked = [...own, ...foreign.toReversed(), ...examples]
    .filter(({ rank }) => showsAll || rank < RANKS.other)
    .sort((a, b) => a.rank - b.rank);
  const within = (some: Entry[], tokens: number) => fitting(some, tokens, ({ code }) => code);
  const needed = ranked.filter(({ rank }) => rank < RANKS.akin);
  const neighbours = within(ranked.slice(needed.length), budget * NEIGHBOURS_SHARE);
  const chosen = new Set(within([...needed, ...neighbours], budget));
  const codeOf = (isMember: boolean) =>
    entries.filter((each) => chosen.has(each) && each.isMember === isMember).map(({ code }) => code);
  const holder = step.owner && source.dialect.methodsHead !== null && source.dialect.typeHead?.(step.owner);
  const members = codeOf(true).join('\n');
  const enclosed = members && holder ? enclose(source.dialect, holder, members) : members;
  return [...codeOf(false), enclosed].filter(Boolean).join('\n');
}

function entryOf(
  declaration: Declaration,
  source: EditedFile,
  wanted: Set<string>,
  isAkin: (name: string) => boolean,
): Entry {
  const isMember = declaration.owner !== undefined;
  const isWanted = wanted.has(declaration.name);
  const code = codeAt(source.text, declaration.span).replace(NAMELESS, `const ${declaration.name} = `);
  const isState = isMember && (declaration.kind !== 'function' || declaration.isConstructor);
  const nearness = isAkin(declaration.name) ? 'akin' : 'other';
  const rank = RANKS[isWanted || isState ? 'named' : isMember ? 'member' : nearness];
  const isTelling = declaration.kind !== 'function' || (rank < RANKS.akin && !declaration.stub);
  const isWhole = isState || (isTelling && code.length <= LONGEST_SHOWN);
  return { code: isWhole ? code : outline(declaration, source), rank, isMember };
}

/** One name holds a word of the other, as `PLURALS` and `pluralize` do. */
function areAkin(one: string, other: string): boolean {
  const holds = (name: string, part: string) =>
    (part.match(/[A-Z]?[a-z]{4,}|[A-Z]{4,}/g) ?? []).some((word) =>
      name.toLowerCase().includes(word.toLowerCase().replace(/s$/, '')),
    );
  return holds(one, other) || holds(other, one);
}

/** A function's signature, a type's with those of its members, or the start of a value. */
function outline(declaration: Declaration, source: EditedFile): string {
  const { text, facts, dialect } = source;
  const opening = openingOf(source, declaration)?.split('"""')[0]?.trimEnd();
  if (opening) return `${opening} ...${opening.endsWith('{') ? ' }' : ''}`;
  const all = codeAt(text, declaration.span).split('\n');
  if (declaration.kind === 'constant' && all.length > 3)
    return [all[0], all[1], `${dialect.indent}...`, all.at(-1)].map((line) => line?.slice(0, LONGEST_SHOWN)).join('\n');
  const head = all.find((line) => line.includes(declaration.name)) ?? '';
  const members = facts.declarations.filter((each) => each.owner === declaration.name && each.exported);
  const lines = members.map(
    (each) => dialect.indent + (each.kind === 'function' ? outline(each, source) : codeAt(text, each.span)),
  );
  return [head.slice(0, LONGEST_SHOWN), ...lines, ...(head.endsWith('{') ? ['}'] : [])].join('\n');
}

/** Assigned inside a method, and so shown with it. */
function isAttribute(declaration: Declaration, { facts }: EditedFile): boolean {
  const { start } = declaration.span;
  return (
    declaration.kind === 'field' &&
    facts.declarations.some((each) => each.kind === 'function' && each.span.start <= start && start < each.span.end)
  );
}

/** The file's imports name the framework, and its shortest route shows how one is written. */
function routeExamples({ text, facts }: EditedFile): Entry[] {
  const shortest = routesIn(text).sort((a, b) => a.end - a.start - (b.end - b.start))[0];
  const spans = [...facts.imports.slice(0, 3).map(({ span }) => span), ...(shortest ? [shortest] : [])];
  return spans.map((span) => ({ code: codeAt(text, span), rank: RANKS.named, isMember: false }));
}
