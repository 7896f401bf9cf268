import { qualifiedName } from '../../code/facts.ts';
import { factsNamed, filesThatMayDeclare } from '../../code/graph/declarations.ts';
import { type Fact, familyOfFile, isSignature } from '../../code/graph/fact.ts';
import type { DeclarationClaim } from '../../design/claim.ts';
import { evidenceOf, gap, met, placeOf, type Ruling, unverified } from '../ruling.ts';
import type { Survey } from '../survey.ts';
import { signatureDiff } from './signature-diff.ts';
import { admitsToBeStub, stubGap, stubOf } from './stubs.ts';

const FOREIGN_BODY = /\b(?:native|extern(?:al)?)\b/;
/** The compiler writes it, or it is an optional member. */
const NEEDS_NO_BODY = /= *default\b|^\w+\?/;
const ABSTRACT_TYPE = /\b(?:abstract|sealed|ABC|Protocol|by)\b/;
const ABSTRACT_METHOD = /\babstract|= *0;/;

/** Rules on a function of which only a signature was found, by the bodies that implement it. */
export async function ruleOnSignature(claim: DeclarationClaim, signature: Fact, survey: Survey): Promise<Ruling> {
  const evidence = [evidenceOf(signature)];
  const source = sourceOf(signature, survey);
  const family = familyOfFile(signature.file);
  // In C, `extern` only says what every prototype means.
  if ((FOREIGN_BODY.test(source) && family !== 'c') || NEEDS_NO_BODY.test(source)) return met(evidence);
  const owner = await survey.graph.ownerOf(signature);
  if (owner?.declaration.kind === 'type') return ruleOnMethod(claim, signature, owner, survey);

  const { name } = signature.declaration;
  const bodies = (await factsNamed(survey.index, filesThatMayDeclare(survey.index, name, family), name)).filter(
    (fact) => fact.declaration.kind === 'function' && !fact.declaration.owner && !isSignature(fact),
  );
  return ruleOnBodies(claim, signature, bodies) ?? gap({ code: 'no-body' }, { evidence });
}

async function ruleOnMethod(claim: DeclarationClaim, signature: Fact, owner: Fact, survey: Survey): Promise<Ruling> {
  const { graph } = survey;
  const { name } = signature.declaration;
  const bodies: Fact[] = [];
  for (const implementer of await graph.implementersOf(owner)) {
    const { found, hasForeignBase } = await graph.membersNamed(implementer, name);
    const defined = found.filter((fact) => !isSignature(fact));
    bodies.push(...defined);
    const mayInherit = hasForeignBase && implementer.declaration.bases.some((base) => base !== owner.declaration.name);
    if (defined.length > 0 || mayInherit || isAbstract(implementer, survey)) continue;
    return gap(
      { code: 'not-implemented-by', type: implementer.declaration.name },
      { evidence: [evidenceOf(implementer)] },
    );
  }
  if (bodies.length === 0) {
    // An object literal may be a default that is replaced, so it counts only against the claim.
    const inObjects = await graph.objectMethodsOf(owner, name);
    if (inObjects.every(admitsToBeStub)) bodies.push(...inObjects);
  }
  const evidence = [evidenceOf(signature)];
  const isEnough = isAbstractInDesign(claim, survey) || isImplementedByFramework(owner, signature);
  const ruling = ruleOnBodies(claim, signature, bodies) ?? (isEnough ? met(evidence) : undefined);
  if (ruling) return ruling;
  const mapper = survey.index.othersMentioning(name).find((file) => mapsTo(name, owner, survey.index.text(file)));
  if (mapper) return met([...evidence, { file: mapper, line: 1 }]);
  // A factory beside the interface may return its inner functions.
  const inner = (await factsNamed(survey.index, [signature.file], name)).find(
    (fact) => fact.declaration.kind === 'function' && fact.declaration.local && !stubOf(fact),
  );
  return inner
    ? unverified({ code: 'free-function', place: placeOf(inner) })
    : gap({ code: 'no-implementation' }, { evidence });
}

function ruleOnBodies(claim: DeclarationClaim, signature: Fact, bodies: Fact[]): Ruling | undefined {
  const [first] = bodies;
  if (!first) return undefined;
  // Among several implementations, one may have nothing to do.
  const unwritten = bodies.every(stubOf) ? first : bodies.find(admitsToBeStub);
  const stub = unwritten && stubOf(unwritten);
  if (stub) return stubGap({ code: 'stub', stub, within: qualifiedName(unwritten.declaration) }, unwritten);
  const differences = bodies.map(({ declaration }) => signatureDiff(claim.declaration, declaration));
  const [difference] = differences;
  if (!difference || !differences.every(Boolean)) return met([evidenceOf(first), evidenceOf(signature)]);
  const within = qualifiedName(first.declaration);
  return gap({ ...difference, within }, { evidence: [evidenceOf(first)], declared: true });
}

/** MyBatis implements an interface from the statements of the XML mapper that names it. */
function mapsTo(method: string, { declaration }: Fact, text = ''): boolean {
  const namespace = /<mapper\s+namespace="([\w.]+)"/.exec(text)?.[1];
  const ids = text.replace(/<!--[\s\S]*?-->/g, '').match(/(?<=<(?:select|insert|update|delete)\s[^<>]*\bid=")\w+/g);
  return namespace?.split('.').at(-1) === declaration.name && ids?.includes(method) === true;
}

function sourceOf({ file, declaration: { span } }: Fact, { index }: Survey): string {
  return index.text(file)?.slice(span.start, span.end) ?? '';
}

function isAbstract(type: Fact, survey: Survey): boolean {
  const [head = ''] = sourceOf(type, survey).split(/\{|:\n/, 1);
  return ABSTRACT_TYPE.test(head);
}

/** The design itself asks for no more than a signature. */
function isAbstractInDesign(claim: DeclarationClaim, survey: Survey): boolean {
  const owner = survey.ownerClaim(claim)?.declaration;
  const isContract = owner?.kind === 'type' && owner.form !== 'class' && owner.form !== 'object';
  return isContract || ABSTRACT_METHOD.test(claim.source);
}

/** Such as a Spring Data repository, or an annotated HTTP client. */
function isImplementedByFramework({ declaration: type, file }: Fact, { declaration: method }: Fact): boolean {
  const isMarked = (type.annotations?.length ?? 0) + (method.annotations?.length ?? 0) > 0;
  return /\.(?:java|kt|dart|cs)$/.test(file) && type.kind === 'type' && (isMarked || type.bases.length > 0);
}
