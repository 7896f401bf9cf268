// Code that leaves out something which its sentences name is wrong twice as often as other code that passes.

import { withoutComments } from '../../code/syntax/lexicon.ts';
import { freeNamesIn, namesIn, wordsIn } from '../../code/syntax/words.ts';
import { THROWS } from '../questions/rows.ts';
import { Rules, spelledIn } from '../questions/rules.ts';
import type { Offered } from './imports.ts';
import type { Materials } from './prompt.ts';
import { codeAt, type EditedFile, findDeclaration, topLevel } from './source.ts';
import { spokenIn } from './spoken-names.ts';
import type { Step } from './step.ts';

/** Not what a function is said not to throw or to have thrown so far, nor what another throws in a condition. */
const NAMED_ERROR =
  /(?<!(?:\b(?:if|when|(?:can)?not|never|no|than|today|currently|now)|n['’]t)\b[^,.;]{0,80})\b(?:raise|throw)s? (?:an? )?`?(\w*(?:Error|Exception))\b/gi;
/** Code has no use for the values of an illustration, and writes a percentage in many ways. */
const NOT_FOR_CODE =
  /\b(?:such as|as in|like|e\.g\.|for example),? (?:`[^`\n]*`|[^`\n])*?(?=[.;](?:\s|$)|$)|[\d.]+ ?(?:%|per ?cent)|`[\d.]+ \w+`/gim;

export interface Omission {
  /** Of an error, a function or a value. */
  name: string;
  isHelper: boolean;
}

type Declared = Omit<Offered, 'isMeant'>;

/** What a function's sentences name, and neither its code in this file nor what that uses has. */
export async function omissionsOf(step: Step, source: EditedFile, materials: Materials): Promise<Omission[]> {
  const declaration = findDeclaration(source, step);
  if (declaration?.kind !== 'function') return [];
  const { bench, notes, coverage, design } = materials;
  const { lexicon } = source.language;
  const atHand = await declarationsAtHand(step, source, bench);
  const code = withAllItUses({ home: source, declaration }, atHand);
  const spelled = spelledIn(code);
  const words = notes.of(step).join('\n');

  const tests = coverage.casesOf(step).map(({ text }) => text);
  const errors = (THROWS.test(code) ? [] : [...words.matchAll(NAMED_ERROR)])
    .map(([, error = '']) => error)
    .filter((error) => /^[A-Z]/.test(error) && !tests.some((text) => text.includes(error)));

  const [isSpoken, inDesign] = [spokenIn(words), new Set(wordsIn(design))];
  const isParameter = spokenIn(declaration.parameters?.map(({ name }) => name).join(' ') ?? '');
  // A sentence may liken it to a function that calls it, and a call back would never end.
  const isCaller = (other: Declared) => freeNamesIn(withAllItUses(other, atHand), lexicon).has(step.name);
  const helpers = [...atHand]
    .filter(
      ([name, { declaration: each }]) =>
        each.kind === 'function' && !each.owner && inDesign.has(name) && !spelled.has(name),
    )
    .flatMap(([name, other]) => (isSpoken(name) && !isParameter(name) && !isCaller(other) ? name : []));

  const { numbers, texts } = new Rules(words.replace(NOT_FOR_CODE, '')).named;
  const values = [
    ...numbers.filter((number) => number > 1 && !spelled.has(String(number))).map(String),
    ...texts.filter((text) => !code.toLowerCase().includes(text.toLowerCase())),
  ];
  return [...errors, ...helpers, ...values].map((name) => ({ name, isHelper: helpers.includes(name) }));
}

/** By name, the finished code that a step may use: that of its class, its file and the related ones. */
async function declarationsAtHand(step: Step, source: EditedFile, bench: Materials['bench']) {
  const members = source.facts.declarations.filter(({ owner }) => owner && owner === step.owner);
  const found = [...members, ...topLevel(source)].map((declaration) => ({ home: source, declaration }));
  const all = [...found, ...(await bench.declaredElsewhere(source)).values()]
    .filter(({ declaration: each }) => ![step.name, step.owner].includes(each.name))
    .filter(({ declaration: each }) => !(each.kind === 'function' && each.stub));
  return new Map(all.map((each) => [each.declaration.name, each]));
}

function withAllItUses(start: Declared, atHand: Map<string, Declared>): string {
  const parts = new Set([bareCode(start)]);
  for (const part of parts) {
    const names = [...namesIn(part, start.home.language.lexicon)];
    for (const used of names.flatMap((name) => atHand.get(name) ?? [])) parts.add(bareCode(used));
  }
  return [...parts].join('\n');
}

function bareCode({ home, declaration }: Declared): string {
  return withoutComments(codeAt(home.text, declaration.span), home.language.lexicon);
}
