// Code that leaves out something which its sentences name is wrong twice as often as other code that passes.

import type { FunctionDeclaration } from '../../code/facts.ts';
import { codeWordsIn, freeNamesIn, namesIn, quotedIn } from '../../code/syntax/words.ts';
import { forgetsChange } from '../questions/effects.ts';
import { THROWS } from '../questions/rows.ts';
import { spelledIn } from '../questions/rules.ts';
import { type Declared, declarationsAtHand, withAllItUses } from './at-hand.ts';
import type { Materials } from './prompt.ts';
import { type EditedFile, findDeclaration } from './source.ts';
import { spokenIn } from './spoken-names.ts';
import type { Step } from './step.ts';
import { isEager, unheededIn } from './unheeded.ts';

/** Not what a function is said not to throw or to have thrown so far, nor what another throws in a condition. */
const NAMED_ERROR =
  /(?<!(?:\b(?:if|when|(?:can)?not|never|no|than|today|currently|now)|n['’]t)\b[^,.;]{0,80})\b(?:raise|throw)s? (?:an? )?`?(\w*(?:Error|Exception))\b/gi;

/** A function that is only compared with it, or recommended to the reader. */
const REFERENCE =
  /\b(?:see(?: also)?:?|(?:un)?like|(?:inverse|opposite|reverse) of|(?:similar|analogous|compared?) (?:to|with)|instead of)\s+`+[\w.()]+`+/gi;

export interface Omission {
  /** Of an error, a function, a parameter, a value or an operation. */
  name: string;
  isHelper: boolean;
}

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

  // A plain word, such as "one", may be a function's name by chance.
  const inDesign = new Set(codeWordsIn(design.replace(/^```.*/gm, '')));
  const isSpoken = spokenIn(words.replace(REFERENCE, ''));
  const isParameter = spokenIn(declaration.parameters?.map(({ name }) => name).join(' ') ?? '');
  // A sentence may liken it to a function that calls it, and a call back would never end.
  const isCaller = (other: Declared) => freeNamesIn(withAllItUses(other, atHand), lexicon).has(step.name);
  const helpers = [...atHand]
    .filter(
      ([name, { declaration: each }]) =>
        each.kind === 'function' && !each.owner && inDesign.has(name) && !spelled.has(name),
    )
    .flatMap(([name, other]) => (isSpoken(name) && !isParameter(name) && !isCaller(other) ? name : []));

  const constants = [...new Set(quotedIn(words))].filter(
    (name) => atHand.get(name)?.declaration.kind === 'constant' && !spelled.has(name) && !isParameter(name),
  );
  const body =
    declaration.body && !declaration.isConstructor
      ? source.text.slice(declaration.body.start, declaration.body.end)
      : '';
  const all = [
    ...errors,
    ...helpers,
    ...constants,
    ...(body ? unreadParameters(declaration, namesIn(body, lexicon)) : []),
    ...(body && step.owner && !step.access && forgetsChange(words, body) ? ['a change of its object'] : []),
    ...(source.language.name === 'Python' && isEager(step.name, words, tests, body) ? ['laziness'] : []),
    ...unheededIn(words, code),
  ];
  return all.map((name) => ({ name, isHelper: helpers.includes(name) }));
}

function unreadParameters({ parameters = [] }: FunctionDeclaration, read: ReadonlySet<string>): string[] {
  return parameters
    .map(({ name }) => name)
    .filter((name) => /^(?!self$|cls$|this$)\p{L}\w*$/u.test(name) && !read.has(name));
}
