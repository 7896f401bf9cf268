import { codeWordsIn, commentsIn, namesIn, quotedIn, wordsIn } from '../../code/syntax/words.ts';
import { termFinder, termsOf } from '../../proof/tests/words.ts';
import { renderTemplate } from '../../system/templates.ts';
import { isAssertion, type TestText } from '../test-text.ts';
import { fitting, startOf } from './budget.ts';
import { contextOf } from './context.ts';
import type { Coverage } from './coverage.ts';
import type { DesignNotes } from './design-notes.ts';
import { designedSignature, openingOf } from './signature.ts';
import { type EditedFile, fieldsOf, findDeclaration } from './source.ts';
import type { Step } from './step.ts';
import type { Workbench } from './workbench.ts';

/** In tokens. A CPU reads about 40 a second, and a small model loses its way in a long prompt. */
const BUDGETS = { purpose: 60, rules: 120, notes: 1500, context: 450, tests: 220, longTest: 600 };
/** A sentence with one of these words is likely to hold for every declaration. */
const GENERAL_RULE =
  /\b(?:all|every|each|both|any|none|no) (?:\w+ )?(?:functions?|methods?|helpers?|inputs?|arguments?|amounts?|values?)\b|\bnever (?:mutate|modif)|모든/i;

const NAMES_FILE = /`[\w./-]+\.\w+`/;
const MAX_CASES = 3;
/** Of a table of cases that has to share its room. */
const MAX_ROWS = 5;

export interface Materials {
  design: string;
  notes: DesignNotes;
  bench: Workbench;
  coverage: Coverage;
  /** The steps that stand as stubs. */
  stubs: Set<Step>;
  /** The steps whose sample in place failed a test when it was tried. */
  failed: Set<Step>;
  /** The tests and examples that the code in place fails. */
  failing(): Set<TestText | undefined>;
}

/** What is said about one step. */
export interface Prompt {
  text: string;
  /** The function up to its first statement, where that is known. */
  opening?: string;
  /** What the design says about the step. */
  words: string[];
  /** The code that it replaces. */
  previous?: string;
  /** Some of those words had no room. */
  isCut: boolean;
}

/** `share` scales every part to the window. A small model calls what it is shown, so what is unrelated is a last resort. */
export async function promptFor(
  step: Step,
  source: EditedFile | undefined,
  materials: Materials,
  { share, showsUnrelated }: { share: number; showsUnrelated: boolean },
): Promise<Prompt> {
  const { notes, bench } = materials;
  const within = (parts: string[], budget: keyof typeof BUDGETS) => fitting(parts, BUDGETS[budget] * share);
  const previous = await bench.inheritedCode(step);
  const original = (await bench.original(step))?.code ?? '';
  const opening = withoutMadeUpDocstring(source && openingFor(step, source, materials), materials.design + original);
  const all = notesOf(step, source, materials, original);
  const own = startOf(all, BUDGETS.notes * share);
  const purpose = within(
    notes.general.slice(0, 2).filter((each) => each.includes(' ') && (!NAMES_FILE.test(each) || each.length > 80)),
    'purpose',
  );
  const tests = testsWithin(step, materials, share);
  const topic = [...own, opening].join(' ');
  const general = notes.general.filter((each) => !purpose.includes(each));
  const bearing = general.filter(bearsOn(step, topic, own.length === 0));
  const onFields = source ? notes.onFields(step, fieldsOf(source, step.owner)) : [];
  // What a new object is like is often said without a name, as in "A new one is empty".
  const others = showsUnrelated || (step.isConstructor && own.length === 0) ? general : [];
  const rules = within([...new Set([...onFields, ...bearing, ...others])], 'rules');
  const said = [...own, ...rules].join(' ');
  const asCode = new Set([
    ...wordsIn([opening, previous, ...own.filter((note) => note.includes('\n'))].join(' ')),
    ...[said, ...purpose].flatMap(codeWordsIn),
    ...(source ? namesIn(tests.join('\n'), source.language.lexicon) : []),
  ]);
  const context =
    source &&
    (await contextOf(step, source, materials, { asCode, said }, { budget: BUDGETS.context * share, showsUnrelated }));

  const tag = source?.language.tags[0] ?? '';
  const text = renderTemplate('prompts/declaration', {
    ...{ purpose, rules, previous, tests, tag, step },
    context: context ?? '',
    notes: own.map((note) => ({ text: note, isCode: note.includes('\n') })),
    language: source?.language.name,
    signature: opening && signatureOf(opening, step),
  }).trim();
  return {
    text,
    opening,
    words: own,
    previous,
    isCut: own.join('') !== all.join(''),
  };
}

/** The function as it stands, with the design's parameters where those are its gap. */
function openingFor(step: Step, source: EditedFile, { bench, design, stubs }: Materials): string | undefined {
  const declaration = step.kind === 'function' ? findDeclaration(source, step) : undefined;
  const signature = designedSignature(step, design, source);
  if (!declaration || (stubs.has(step) && !signature)) return undefined;
  const count = declaration.kind === 'function' ? (declaration.parameters?.length ?? 0) : 0;
  const designed =
    signature?.parameters.split(',').filter((each) => /\w/.test(each) && !/^(?:self|cls)$/.test(each)).length ?? 0;
  const isOutdated = !stubs.has(step) && designed > count && bench.itemOf(step)?.status !== 'met';
  return openingOf(source, declaration, isOutdated ? signature?.parameters : undefined);
}

/** That of a failed sample would lead every further one the same way. */
function withoutMadeUpDocstring(opening: string | undefined, given: string): string | undefined {
  const docstring = /\s*"""([\s\S]*)"""$/.exec(opening ?? '');
  const isGiven = docstring?.[1]?.split('\n').every((line) => given.includes(line.trim()));
  return docstring && !isGiven ? opening?.slice(0, docstring.index) : opening;
}

function signatureOf(opening: string, { name }: Step): string | undefined {
  const line = opening.split('\n').find((each) => each.includes(name) && !each.startsWith('@'));
  return line?.includes(')') ? line.slice(line.indexOf(name)).replace(/\s*(?:=> ?)?[{:]?$/, '') : undefined;
}

/** Its own sentences, or for want of any, those that name it and what the code says about it. */
function notesOf(step: Step, source: EditedFile | undefined, { notes }: Materials, code: string): string[] {
  const own = notes.of(step);
  const claim = step.claim && 'source' in step.claim ? step.claim : undefined;
  if (step.kind !== 'function') {
    const naming = notes.general.filter((each) => each.includes(step.name));
    return [...new Set([...own, ...naming, ...(claim ? [claim.source] : [])])];
  }
  return own.length > 0 || !source ? own : commentsIn(code, source.language.lexicon);
}

/**
 * A general sentence bears on a step if it is a rule for all, has the words of its name, or names as code something
 * that the step involves, as `bars` is for "one bar".
 */
function bearsOn({ name, owner, isConstructor }: Step, topic: string, isNeedy: boolean): (sentence: string) => boolean {
  const ownTerms = termsOf(name).filter((term) => term.length > 2);
  const [words, isInTopic] = [wordsIn(topic), termFinder(topic)];
  const isInvolved = (word: string) => word !== owner && (words.includes(word) || isInTopic(termsOf(word)));
  return (sentence) => {
    if (ownTerms.length > 1 && termFinder(sentence)(ownTerms)) return true;
    if (owner && sentence.includes(owner) && (isConstructor || isNeedy)) return true;
    return GENERAL_RULE.test(sentence) || quotedIn(sentence).some(isInvolved);
  };
}

/** Where not all have room, those that fail come first: nothing else tells the model what it has missed. */
function testsWithin(step: Step, { coverage, failing }: Materials, share: number): string[] {
  const cases = coverage.casesOf(step);
  const all = testsOf(step, cases, coverage);
  if (fitting(all, BUDGETS.tests * share).length === cases.length) return all;
  const [failed, rows] = [failing(), cases.length > 1 ? MAX_ROWS : Infinity];
  const usual = fitting(testsOf(step, cases, coverage, rows), BUDGETS.tests * share);
  const ranked = testsOf(step, cases, coverage, rows, (each) => failed.has(each));
  const short = fitting(ranked, BUDGETS.tests * share);
  if (short.length === 0) return startOf(ranked.slice(0, 1), BUDGETS.longTest * share);
  // A mere change of order would have the engine read them all again.
  return short.every((each) => usual.includes(each)) ? usual : short;
}

/** Plain assertions stand alone. A test that builds up state is shown whole, so that it is clear where that starts. */
function testsOf(
  step: Step,
  given: TestText[],
  coverage: Coverage,
  rows = Infinity,
  isUrgent = (_: TestText) => false,
): string[] {
  const shown = new Set<string>();
  const cases = given.map((each) => {
    const statements = coverage.statementsOf(step, each);
    const isPlain = statements.every(isAssertion) && (!step.owner || each.setup.length === 0);
    return { ...each, statements, isPlain, rank: (isUrgent(each) ? 0 : 2) + Number(!isPlain) };
  });
  cases.sort((a, b) => a.rank - b.rank);
  const stateful = cases.filter(({ isPlain }) => !isPlain).slice(0, step.isConstructor ? 1 : MAX_CASES);
  return cases
    .filter((each) => each.isPlain || stateful.includes(each))
    .map(({ setup: blocks, isPlain, statements, text }) => {
      const setup = blocks.filter((block) => !shown.has(block));
      for (const block of setup) shown.add(block);
      const stride = Math.max(1, Math.ceil(statements.length / rows));
      return [...setup, ...(isPlain ? statements.filter((_, at) => at % stride === 0) : [text])].join('\n');
    });
}
