import { factsIn, factsNamed, filesThatMayDeclare } from '../../code/graph/declarations.ts';
import { type Fact, isTestDouble } from '../../code/graph/fact.ts';
import { factsOf } from '../../code/graph/meaning.ts';
import type { DeclarationClaim } from '../../design/claim.ts';
import { isTestPath, namesTest } from '../../project/file-roles.ts';
import type { LoadedDesign } from '../load-design.ts';
import { familyOf, type Survey } from '../survey.ts';
import { bestMatch } from './best-match.ts';
import { ClassesMeant } from './classes-meant.ts';
import { fitsMember, fitsUnowned } from './fit.ts';
import { isInClaimedNamespace, liesWhereMeant } from './place.ts';

interface Lookup {
  /** The declarations that the claim is about: one, or the overloads of one. */
  found: Fact[];
  /** Declarations of the same name that are something else. */
  namesakes: Fact[];
}

/** Finds the declarations that one design's claims are about. A claim's `homes` are the files that the design puts it in. */
export class Finder {
  readonly #survey: Survey;
  readonly #classes: ClassesMeant;
  readonly #lookups = new Map<string, Promise<Lookup>>();

  constructor(design: LoadedDesign, survey: Survey) {
    this.#survey = survey;
    this.#classes = new ClassesMeant(design, survey);
  }

  find(claim: DeclarationClaim): Promise<Lookup> {
    const lookup =
      this.#lookups.get(claim.id) ?? (claim.declaration.owner ? this.#member(claim) : this.#unowned(claim));
    this.#lookups.set(claim.id, lookup);
    return lookup;
  }

  /** The type or object that a claimed member should be in. */
  async findOwner(claim: DeclarationClaim): Promise<Fact | undefined> {
    return (await this.find(this.#ownerClaim(claim))).found[0];
  }

  /** The claim on a member's owner, which the design may only imply. */
  #ownerClaim(claim: DeclarationClaim): DeclarationClaim {
    const claimed = this.#survey.ownerClaim(claim);
    if (claimed) return claimed;
    const { owner: name = '', span, line } = claim.declaration;
    const declaration = {
      kind: 'type',
      form: 'class',
      name,
      bases: [] as string[],
      span,
      line,
      exported: true,
    } as const;
    return {
      ...claim,
      kind: 'type',
      id: `owner:${name}@${claim.file}@${claim.language}`,
      name,
      declaration,
      source: '',
    };
  }

  async #member(claim: DeclarationClaim): Promise<Lookup> {
    const { name, owner } = claim.declaration;
    const survey = this.#survey;
    const namesakes: Fact[] = [];
    const types = (await this.find(this.#ownerClaim(claim))).found;
    for (const type of types) {
      const members = (await survey.graph.membersNamed(type, name)).found;
      const found = members.filter((fact) => fitsMember(claim, fact));
      if (found.length > 0) return { found, namesakes };
      namesakes.push(...members);
    }
    // An extension of a library's type, or a function in a namespace, has no owner that the project declares.
    const isUndeclared = !claim.file && !survey.ownerClaim(claim) && types.length === 0;
    const files = isUndeclared ? filesThatMayDeclare(survey.index, name, familyOf(claim)) : survey.homesOf(claim);
    const facts = await factsNamed(survey.index, files, name);
    const found = facts.filter(
      (fact) =>
        fact.declaration.owner === owner && fitsMember(claim, fact) && isInClaimedNamespace(claim, fact, survey),
    );
    return { found, namesakes: [...namesakes, ...facts] };
  }

  /** Looks in the claim's own file, then in the design's other files, then in the rest of the project. */
  async #unowned(claim: DeclarationClaim): Promise<Lookup> {
    const survey = this.#survey;
    const { name } = claim.declaration;
    const homes = survey.homesOf(claim);
    const namesakes = await factsNamed(survey.index, homes, name);
    const fits = async (fact: Fact, isNear: boolean) =>
      fitsUnowned(claim, fact, isNear) && !(await this.#classes.excludes(claim, fact));
    const atHome: Fact[] = [];
    for (const fact of namesakes) if (await fits(fact, true)) atHome.push(fact);
    if (atHome.length > 0) return { found: await bestMatch(claim, atHome, survey), namesakes: [] };
    const asDefault = claim.declaration.isDefault ? await this.#defaultExports(claim, homes) : [];
    if (asDefault.length > 0) return { found: asDefault, namesakes: [] };

    const components = ['vue', 'svelte'].flatMap((extension) => survey.locate(`${name}.${extension}`));
    const mentioning = filesThatMayDeclare(survey.index, name, familyOf(claim), claim.kind === 'type' && !claim.task);
    // The search passes over whatever is named like a test, as `ab-test.ts` is.
    const misnamed = [...survey.claimedFiles].filter((file) => isTestPath(file) && !namesTest(file));
    const files = [...new Set([...mentioning, ...components, ...misnamed])].filter((file) => !homes.includes(file));
    for (const isNear of [true, false]) {
      const tier = files.filter((file) => survey.claimedFiles.has(file) === isNear && (isNear || !isTestDouble(file)));
      const accepted: Fact[] = [];
      for (const fact of await factsNamed(survey.index, tier, name)) {
        const isMeant = (await fits(fact, isNear)) && (await liesWhereMeant(claim, fact, survey));
        (isMeant ? accepted : namesakes).push(fact);
      }
      if (accepted.length > 0) return { found: await bestMatch(claim, accepted, survey), namesakes: [] };
    }
    return { found: await this.#renamedImports(claim, homes), namesakes };
  }

  /** What a file offers under the claimed name and takes from another: `export { check as login } from './checks'`. */
  async #renamedImports({ kind, declaration, removed }: DeclarationClaim, homes: string[]): Promise<Fact[]> {
    const found: Fact[] = [];
    for (const home of removed ? [] : homes) {
      const imports = (await this.#survey.index.facts(home))?.imports ?? [];
      const offered = imports.filter(({ reexport }) => reexport || home.endsWith('.py')).flatMap(({ names }) => names);
      if (offered.some(({ local }) => local === declaration.name))
        found.push(...factsOf(await this.#survey.graph.resolve(declaration.name, home)));
    }
    return found.filter((fact) => fact.declaration.kind === kind && !isTestDouble(fact.file));
  }

  /** Importers name a default export as they like, so its own name does not matter. */
  async #defaultExports({ kind }: DeclarationClaim, homes: string[]): Promise<Fact[]> {
    const facts = await factsIn(this.#survey.index, homes);
    return facts.filter(
      ({ declaration }) =>
        declaration.isDefault && (declaration.name === 'default' || (kind === 'function' && declaration.kind === kind)),
    );
  }
}
