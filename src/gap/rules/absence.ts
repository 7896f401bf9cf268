// Why a declaration that was not found is a gap, and what was found instead.

import { qualifiedName } from '../../code/facts.ts';
import { factsIn, factsNamed, filesThatMayDeclare } from '../../code/graph/declarations.ts';
import { bareName, type Fact, familyOfFile, isTestDouble } from '../../code/graph/fact.ts';
import { declaredMembers } from '../../code/graph/members.ts';
import { JAVASCRIPT, skeletonOf } from '../../code/syntax/lexicon.ts';
import { closeOf } from '../../code/syntax/words.ts';
import type { DeclarationClaim } from '../../design/claim.ts';
import { escapePattern } from '../../system/patterns.ts';
import { nearest } from '../../system/words.ts';
import type { Hint, Reason } from '../reasons.ts';
import { evidenceOf, gap, placeOf, type Ruling, unverified } from '../ruling.ts';
import { familyOf, type Survey } from '../survey.ts';
import { stubOf } from './stubs.ts';
import { doubtAboutForm } from './unread-forms.ts';

/** Bounds the search for a similar name, which is only a hint. */
const MAX_FILES = 20;
const MAX_NAMES = 500;

export async function ruleOnAbsent(claim: DeclarationClaim, [namesake]: Fact[], survey: Survey): Promise<Ruling> {
  const language = claim.language ? undefined : survey.index.unreadLanguageMentioning(claim.declaration.name);
  if (language) return unverified({ code: 'unread-language', language });
  const hasNamesake = namesake?.declaration.name === claim.declaration.name;
  const doubt = await (hasNamesake ? doubtAboutForm : doubtAbout)(claim, survey);
  if (doubt) return unverified(doubt);

  const homes = survey.homesOf(claim);
  const hasMethod = (file: string) => namesake?.file === file && namesake.declaration.owner !== undefined;
  const holder = homes.find((file) => !hasMethod(file) && holdsInline(file, claim, survey));
  if (holder) return unverified({ code: 'inline-member', file: holder });
  const nearby = (claim.file ? homes : [...survey.claimedFiles]).slice(0, MAX_FILES);
  const hint = namesake ? hintAt(namesake, claim) : similarName(claim, await factsIn(survey.index, nearby), survey);
  if (claim.task === 'ticked') return gap({ code: 'ticked-not-declared' }, { hint });
  const cause = missingFile(claim, survey);
  if (cause && claim.file) return gap({ code: 'file-missing', file: claim.file }, { hint, cause });
  return gap({ code: 'not-declared', file: homes.length === 1 ? homes[0] : claim.file }, { hint });
}

export async function ruleOnAbsentMember(
  claim: DeclarationClaim,
  type: Fact | undefined,
  [namesake]: Fact[],
  survey: Survey,
): Promise<Ruling> {
  const { name, owner = '' } = claim.declaration;
  if (!type) {
    const claimed = survey.ownerClaim(claim);
    const doubt = claimed && ((await doubtAbout(claimed, survey)) ?? (await builtAsModule(claim, claimed, survey)));
    if (doubt) return unverified(doubt);
    return gap(
      { code: 'owner-missing', owner, file: claim.file },
      { cause: claimed?.id ?? missingFile(claim, survey) },
    );
  }
  const { isComputed, hasUnknownBase, hasForeignBase } = await survey.graph.membersNamed(type, name);
  if (isComputed) return unverified({ code: 'computed-members', owner });
  if (hasUnknownBase || (hasForeignBase && mayBePromoted(claim, survey)))
    return unverified({ code: 'unknown-base', owner });
  const twin = await inNamesakeOf(type, claim, survey);
  if (twin) return unverified({ code: 'member-of-namesake', owner, place: placeOf(twin) });
  const isMethod = claim.kind === 'function';
  const similar = similarName(claim, await declaredMembers(survey.graph, type), survey);
  const hint = similar ?? (namesake && isMethod ? hintAt(namesake, claim) : undefined);
  return gap(
    { code: 'no-member', owner, noun: isMethod ? 'method' : 'member' },
    { hint, evidence: [evidenceOf(type)] },
  );
}

/** A table of fields gives neither a file nor a language, so it may be about the server's type and not the client's. */
async function inNamesakeOf(type: Fact, claim: DeclarationClaim, { index, graph }: Survey): Promise<Fact | undefined> {
  if (claim.file || claim.language) return undefined;
  const { name } = type.declaration;
  const files = filesThatMayDeclare(index, name, undefined, true).filter(
    (file) => familyOfFile(file) !== familyOfFile(type.file) && !isTestDouble(file),
  );
  for (const other of await factsNamed(index, files.slice(0, MAX_FILES), name)) {
    const [member] =
      other.declaration.kind === 'type' ? (await graph.membersNamed(other, claim.declaration.name)).found : [];
    if (member) return member;
  }
  return undefined;
}

/** An interface in a file may list what that file exports. */
async function builtAsModule(
  method: DeclarationClaim,
  { declaration: owner }: DeclarationClaim,
  survey: Survey,
): Promise<Reason | undefined> {
  if (method.kind !== 'function' || owner.kind !== 'type' || owner.form !== 'interface') return undefined;
  const facts = await factsNamed(survey.index, survey.homesOf(method), method.declaration.name);
  const free = facts.find(
    ({ declaration }) => declaration.kind === 'function' && declaration.exported && !declaration.owner,
  );
  return free && !stubOf(free) ? { code: 'free-function', place: placeOf(free) } : undefined;
}

/** A function that is shown without its object may be in one that is passed to a call, or in a `.d.ts` file's interface. */
function holdsInline(file: string, claim: DeclarationClaim, { index }: Survey): boolean {
  if (!claim.declaration.ownerless || claim.kind !== 'function' || familyOf(claim) !== 'javascript') return false;
  const name = escapePattern(claim.declaration.name);
  const code = skeletonOf(index.text(file) ?? '', JAVASCRIPT);
  if (new RegExp(String.raw`[{,]\s*${name}: *(?:async|function|\()`).test(code)) return true;
  const before = file.endsWith('.d.ts') ? '^' : '[{,]';
  return [...code.matchAll(new RegExp(String.raw`${before}\s*(?:async )?${name}(?=\()`, 'gm'))].some(
    ({ 0: head, index: at }) => {
      const end = closeOf(code, at + head.length, JAVASCRIPT);
      return end !== undefined && /^(?::| ?\{)/.test(code.slice(end, end + 2));
    },
  );
}

/** In Go, a library's struct that the design does not embed, such as `gorm.Model`, may bring fields that it spells out. */
function mayBePromoted(claim: DeclarationClaim, survey: Survey): boolean {
  const owner = survey.ownerClaim(claim)?.declaration;
  const embedsNothing = owner?.kind === 'type' && owner.bases.length === 0;
  return familyOf(claim) === 'go' && claim.kind === 'field' && /^[A-Z]/.test(claim.declaration.name) && embedsNothing;
}

/** The id of the claim on its file, if that is missing too. */
function missingFile({ file }: DeclarationClaim, survey: Survey): string | undefined {
  return file && survey.filesMeant(file).length === 0 ? survey.fileClaim(file)?.id : undefined;
}

/** A name that the design uses for something else is no misspelling of this one. */
function similarName(claim: DeclarationClaim, facts: Fact[], survey: Survey): Hint | undefined {
  const { name } = claim.declaration;
  const names = facts
    .slice(0, MAX_NAMES)
    .filter(({ declaration }) => declaration.kind === claim.kind && !survey.isClaimed(declaration))
    .map(({ declaration }) => declaration.name)
    .filter((other) => other !== name);
  const isLongerOrShorter = (other: string) =>
    (other.includes(name) || name.includes(other)) &&
    Math.abs(other.length - name.length) < Math.min(other.length, name.length);
  const similar = nearest(name, names) ?? names.find(isLongerOrShorter);
  return similar ? { code: 'similar-name', name: similar } : undefined;
}

function hintAt(namesake: Fact, claim: DeclarationClaim): Hint {
  const { name, owner, local, kind } = namesake.declaration;
  const place = placeOf(namesake);
  if (bareName(name) !== bareName(claim.declaration.name)) return { code: 'similar-name', name, place };
  if (owner !== claim.declaration.owner) return { code: 'other-owner', name: qualifiedName({ owner, name }), place };
  if (local) return { code: 'local', place };
  return kind === claim.kind ? { code: 'other-file', place } : { code: 'other-kind', kind, place };
}

async function doubtAbout(claim: DeclarationClaim, survey: Survey): Promise<Reason | undefined> {
  return (await isFromLibrary(claim, survey)) ? { code: 'from-library' } : doubtAboutForm(claim, survey);
}

/** A sentence may be about a library's function, and a snippet may restate a framework's interface. */
async function isFromLibrary(claim: DeclarationClaim, { index, graph }: Survey): Promise<boolean> {
  const { declaration } = claim;
  const isInterface = declaration.kind === 'type' && declaration.form === 'interface';
  if (!claim.task && !claim.isProse && !declaration.ownerless && !isInterface) return false;
  const { name } = declaration;
  // Only spares parsing the files that cannot be importing it.
  const mayImport = new RegExp(String.raw`^[ \t]*(?:import|from|use)\b[^;'"=]{0,2000}?\b${escapePattern(name)}\b`, 'm');
  const file = index.mentioning(name, familyOf(claim)).find((each) => mayImport.test(index.text(each) ?? ''));
  return file !== undefined && (await graph.resolve(name, file)).kind === 'library';
}
