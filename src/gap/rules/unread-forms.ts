// A declaration that was not found may be there in a form, or a place, that is not searched.

import { factsIn, factsNamed, filesThatMayDeclare } from '../../code/graph/declarations.ts';
import { type Fact, familyOfFile, isSignature, isTestDouble } from '../../code/graph/fact.ts';
import { snakeCase } from '../../code/spelling.ts';
import { JAVASCRIPT, skeletonOf } from '../../code/syntax/lexicon.ts';
import type { DeclarationClaim } from '../../design/claim.ts';
import { baseName } from '../../design/paths.ts';
import { groupBy } from '../../system/groups.ts';
import { escapePattern } from '../../system/patterns.ts';
import { isDistinctive } from '../layout.ts';
import type { Reason } from '../reasons.ts';
import { placeOf } from '../ruling.ts';
import { familyOf, type Survey } from '../survey.ts';
import { stubOf } from './stubs.ts';

const MAX_FILES = 20;
const NAMES_A_TEST = /^test[_A-Z]|^Test[A-Z]/;
const TYPESCRIPT = /(?<!\.d|\.config)\.[cm]?tsx?$/;
const MOST_KEYS = 0.6;
const FEWEST_KEYS = 3;

export async function doubtAboutForm(claim: DeclarationClaim, survey: Survey): Promise<Reason | undefined> {
  return (
    (await amongTests(claim, survey)) ??
    (await asBareName(claim, survey)) ??
    (await inSnakeCase(claim, survey)) ??
    (await asImplementation(claim, survey)) ??
    inEmbeddedScript(claim, survey) ??
    inDeclarationFile(claim, survey) ??
    asShapeOfData(claim, survey)
  );
}

/** A test's own copy of the designed code does not count, so it must be named as test code, or have a test file to itself. */
async function amongTests(claim: DeclarationClaim, { index }: Survey): Promise<Reason | undefined> {
  const { name } = claim.declaration;
  const isTestCode = NAMES_A_TEST.test(name) || isTestDouble(name);
  if (!isTestCode && !claim.task) return undefined;
  const files = index
    .testsMentioning(name, familyOf(claim))
    .filter((file) => isTestCode || baseName(file).startsWith(`${name}.`));
  const [fact] = await factsNamed(index, files.slice(0, MAX_FILES), name);
  return fact && { code: 'in-tests', file: fact.file };
}

/** A sentence that gives only a name does not tell its spelling, its kind, or that it is more than a string. */
async function asBareName(claim: DeclarationClaim, { index }: Survey): Promise<Reason | undefined> {
  const { name } = claim.declaration;
  if (!claim.isBareName || !isDistinctive(name)) return undefined;
  const spellings = new Set([name, snakeCase(name), name.charAt(0).toLowerCase() + name.slice(1)]);
  const files = [...spellings]
    .flatMap((each) => index.mentioning(each, familyOf(claim)))
    .filter((file) => !isTestDouble(file))
    .slice(0, MAX_FILES);
  const facts = await factsNamed(index, files, name);
  const fact = facts.find((each) => each.declaration.exported && !each.declaration.owner && !stubOf(each));
  if (fact) return { code: 'other-form', place: placeOf(fact) };
  const compared = new RegExp(`(?:==|\\bcase) ?["']${escapePattern(name)}["']`);
  const place = files.find((file) => compared.test(index.text(file) ?? ''));
  return place ? { code: 'other-form', place } : undefined;
}

/** A design that gives no language spells its functions in one way, and the code's language may in another. */
async function inSnakeCase(claim: DeclarationClaim, survey: Survey): Promise<Reason | undefined> {
  const { name } = claim.declaration;
  const spelling = snakeCase(name);
  if (claim.kind !== 'function' || claim.language || claim.file || spelling === name.toLowerCase()) return undefined;
  const fact = (await workingFunctions(spelling, survey)).find(({ file }) => familyOfFile(file) !== 'javascript');
  return fact && { code: 'other-form', place: placeOf(fact) };
}

/** TypeScript needs no `interface Mailer` for a `mailer`, an `SmtpMailer` or `mailer.ts` to have its methods. */
async function asImplementation(claim: DeclarationClaim, survey: Survey): Promise<Reason | undefined> {
  const { declaration } = claim;
  if (declaration.kind !== 'type' || declaration.form !== 'interface' || familyOf(claim) !== 'javascript')
    return undefined;
  const methods = survey.memberClaims(declaration.name);
  const isNamedAfter = (name: string) =>
    `_${snakeCase(name).replaceAll('-', '_')}`.endsWith(`_${snakeCase(declaration.name)}`) && !isTestDouble(name);
  const isImplementer = ({ file, declaration: { owner, exported } }: Fact) =>
    owner
      ? isNamedAfter(owner)
      : exported && survey.claimedFiles.has(file) && isNamedAfter(baseName(file).replace(/\..*/, ''));
  const found: Fact[] = [];
  for (const method of methods) {
    const facts = await workingFunctions(method.declaration.name, survey);
    const own = facts.find((each) => familyOfFile(each.file) === 'javascript' && isImplementer(each));
    if (!own) return undefined;
    found.push(own);
  }
  return found[0] && { code: 'other-form', place: placeOf(found[0]) };
}

async function workingFunctions(name: string, { index }: Survey): Promise<Fact[]> {
  const files = filesThatMayDeclare(index, name, undefined).filter((file) => !isTestDouble(file));
  const facts = await factsNamed(index, files.slice(0, MAX_FILES), name);
  return facts.filter(
    (fact) => fact.declaration.kind === 'function' && !fact.declaration.local && !isSignature(fact) && !stubOf(fact),
  );
}

/** A page's script may lie in a template, or in a string of the server's language. */
function inEmbeddedScript(claim: DeclarationClaim, { index }: Survey): Reason | undefined {
  if (claim.file || familyOf(claim) !== 'javascript') return undefined;
  const { name } = claim.declaration;
  const declares = new RegExp(String.raw`^[ \t]*(?:async )?(?:function|class|const|let) ${escapePattern(name)}\b`, 'm');
  const isInScript = (text: string) =>
    text
      .split('<script')
      .slice(1)
      .some((script) => declares.test(script.split('</script', 1)[0] ?? ''));
  const place = [...index.mentioning(name), ...index.othersMentioning(name)]
    .filter((file) => familyOfFile(file) !== 'javascript')
    .slice(0, MAX_FILES)
    .find((file) => isInScript(index.text(file) ?? ''));
  return place ? { code: 'other-form', place } : undefined;
}

/** No `.d.ts` file is read, as most only repeat other code. A type may have its only home in one. */
function inDeclarationFile({ declaration }: DeclarationClaim, { index }: Survey): Reason | undefined {
  if (declaration.kind !== 'type' || (declaration.form !== 'interface' && declaration.form !== 'alias'))
    return undefined;
  const declares = new RegExp(
    String.raw`^[ \t]*(?:export |declare )*(?:interface|type) ${escapePattern(declaration.name)}\b`,
    'm',
  );
  const place = index
    .mentioning(declaration.name)
    .find((file) => file.endsWith('.d.ts') && declares.test(index.text(file) ?? ''));
  return place ? { code: 'other-form', place } : undefined;
}

/** An interface may only describe data: a file that is there, or values that code passes around without naming their type. */
async function asShapeOfData(claim: DeclarationClaim, survey: Survey): Promise<Reason | undefined> {
  const { declaration, file, dataFile } = claim;
  const { index, graph } = survey;
  const isShape = declaration.kind === 'type' && (declaration.form === 'interface' || declaration.form === 'alias');
  const [data] = isShape && dataFile ? survey.locate(dataFile) : [];
  if (data) return { code: 'shape-of-data', file: data };
  if (!isShape || familyOf(claim) !== 'javascript' || TYPESCRIPT.test(file ?? '')) return undefined;
  const members = survey.memberClaims(declaration.name);
  const keys = members.map((member) => member.declaration.name);
  const isTyped = graph.remember(`typed ${survey.scope}`, () => index.paths.some((path) => TYPESCRIPT.test(path)));
  const byFile = groupBy(
    keys.flatMap((key) => index.mentioning(key, isTyped ? 'javascript' : undefined)),
    (path) => path,
  );
  const holding = (least: number) => [...byFile].flatMap(([path, held]) => (held.length >= least ? path : []));
  const likely = holding(Math.floor(MOST_KEYS * keys.length) + 1);
  if (!isTyped) return likely[0] ? { code: 'untyped', file: likely[0] } : undefined;
  if (keys.length < FEWEST_KEYS || members.some(({ kind }) => kind === 'function')) return undefined;
  const holder = holding(keys.length).find(
    (path) => survey.claimedFiles.has(path) && usesAll(keys, index.text(path) ?? ''),
  );
  if (!holder || likely.length > MAX_FILES || hasTypeWith(keys, await factsIn(index, likely))) return undefined;
  return { code: 'unnamed-shape', file: holder };
}

function usesAll(keys: string[], text: string): boolean {
  const code = skeletonOf(text, JAVASCRIPT);
  return keys.map(escapePattern).every((key) => new RegExp(String.raw`\.${key}\b|[{,]\s*${key}\s*[:,}=]`).test(code));
}

/** That is the designed type under another name. */
function hasTypeWith(keys: string[], facts: Fact[]): boolean {
  const members = facts.filter(({ declaration }) => declaration.owner && keys.includes(declaration.name));
  const types = groupBy(members, ({ file, declaration }) => `${file} ${declaration.owner}`);
  return [...types.values()].some(({ length }) => length > MOST_KEYS * keys.length);
}
