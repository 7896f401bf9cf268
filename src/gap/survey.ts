import { type Declaration, qualifiedName } from '../code/facts.ts';
import { folderOf } from '../code/graph/files.ts';
import type { CodeGraph } from '../code/graph/graph.ts';
import { languageOf, languageOfTag } from '../code/languages/index.ts';
import type { SourceIndex } from '../code/source-index.ts';
import { once } from '../code/syntax/collections.ts';
import { type Claim, type DeclarationClaim, isDeclarationClaim } from '../design/claim.ts';
import { endsWithPath } from '../design/paths.ts';
import { asideOf, isInExample } from '../project/file-roles.ts';
import { groupBy } from '../system/groups.ts';
import type { Layout } from './layout.ts';

/** One design laid over the project: what is known before any single claim is looked at. */
export class Survey {
  /** Without the code in documents, examples and other submodules, but for the files that the design names. */
  readonly index: SourceIndex;
  /** The same for designs whose `index` has the same files. */
  readonly scope: string;
  readonly graph: CodeGraph;
  readonly layout: Layout;
  /** The files that the design names and that exist. */
  readonly claimedFiles: ReadonlySet<string>;
  readonly #meant: Map<string, string[]>;
  readonly #declarations: Map<string, DeclarationClaim>;
  readonly #fileClaims: Map<string, Claim>;
  readonly #askedFolders: Set<string>;
  readonly #homes: Set<string | undefined>;
  readonly #bareNames: Map<string, DeclarationClaim[]>;
  readonly #names: Set<string>;
  readonly #owners: Map<string, DeclarationClaim[]>;
  readonly #members: Map<string, DeclarationClaim[]>;
  /** By family of languages. */
  readonly #packages = new Map<string, Set<string>>();
  /** The git submodules that the design reaches into. */
  readonly #submodules: Set<string | undefined>;
  readonly #ownPackage: string;
  /** The folder of examples that the design itself lies in. */
  readonly #ownExample: string | undefined;

  constructor(claims: readonly Claim[], designPath: string, graph: CodeGraph, layout: Layout) {
    this.graph = graph;
    this.layout = layout;
    const declarations = claims.filter(isDeclarationClaim);
    this.#declarations = new Map(declarations.map((claim) => [claim.id, claim]));
    this.#homes = new Set(declarations.map(({ file }) => file));
    this.#bareNames = groupBy(declarations, ({ declaration }) => declaration.name);
    this.#names = new Set(declarations.map(({ name }) => name));
    this.#members = groupBy(declarations, ({ declaration }) => declaration.owner ?? '');
    const owners = declarations.filter(
      ({ kind, declaration }) => kind === 'type' || (kind === 'constant' && !declaration.owner),
    );
    this.#owners = new Map([
      ...groupBy(owners, ({ declaration }) => declaration.name),
      ...groupBy(owners, ({ declaration, file }) => `${declaration.name}@${file}`),
    ]);
    this.#fileClaims = new Map(
      claims.filter(({ kind, removed }) => kind === 'file' && !removed).map((claim) => [claim.name, claim]),
    );
    const asked = [...this.#fileClaims.values()].filter(({ isInPassing }) => !isInPassing);
    this.#askedFolders = new Set(asked.flatMap(({ name }) => name.split('/')));
    this.#ownPackage = graph.files.packageOf(designPath);
    this.#ownExample = isInExample(designPath) ? asideOf(designPath) : undefined;

    const names = new Set(claims.flatMap(({ file, removed }) => (file && !removed ? file : [])));
    const located = new Map([...names].map((name) => [name, this.locate(name)]));
    for (const [name, paths] of located) this.#notePackage(name, paths);
    const spelt = new Set([...located.values()].flat());
    const byPackage = groupBy(spelt, (path) => graph.files.packageOf(path));
    const projectName = layout.projectNameIn([...names]);
    this.#meant = new Map();
    for (const [name, paths] of located) {
      // A file that another claim spells out is not also this one, moved.
      const isFree = (path: string) =>
        (!spelt.has(path) || name === `${projectName}/${path}`) && this.#mayMean(name, path);
      const candidates = paths.length > 0 ? paths : layout.locateMoved(name).filter(isFree);
      this.#meant.set(name, this.#inPackageMeant(name, candidates, byPackage));
    }
    this.claimedFiles = new Set([...this.#meant.values()].flat());
    this.#submodules = new Set([designPath, ...this.claimedFiles].map((path) => graph.files.submoduleOf(path)));
    const claimedAsides = [...this.claimedFiles].filter((path) => this.#isAside(path));
    this.scope = [this.#ownExample, ...this.#submodules, ...claimedAsides].filter(Boolean).sort().join('\n');
    this.index = without(graph.index, (path) => !this.#isInScope(path));
  }

  /** The files whose paths are, or end with, a path in the design. */
  locate(claimed: string): string[] {
    return this.layout.locate(claimed).filter((path) => this.#mayMean(claimed, path));
  }

  /** The project's files that a path in the design stands for. Several, if it is too short to tell. */
  filesMeant(claimed: string): string[] {
    return this.#meant.get(claimed) ?? this.locate(claimed);
  }

  /** The project's files that the design puts a claim in. A `middleware.ts` at the root is not short for `lib/middleware.ts`. */
  homesOf({ file, speltAs }: Claim): string[] {
    const meant = file ? this.filesMeant(file) : [];
    return speltAs && this.graph.files.has(speltAs) && !meant.includes(speltAs) ? [...meant, speltAs] : meant;
  }

  /** The one package of a monorepo that the design's files in this family of languages lie in, else the design's own. */
  homePackage(family: string | undefined): string | undefined {
    const [only = this.#ownPackage, other] = this.#packages.get(family ?? '') ?? [];
    return other === undefined ? only : undefined;
  }

  declarationClaim(id: string): DeclarationClaim | undefined {
    return this.#declarations.get(id);
  }

  fileClaim(name: string): Claim | undefined {
    return this.#fileClaims.get(name);
  }

  isClaimed(declaration: Declaration): boolean {
    return this.claimsName(qualifiedName(declaration));
  }

  /** Whether the design declares something of this name, under any owner. */
  declares(name: string): boolean {
    return this.#bareNames.has(name);
  }

  /** Whether it declares nothing else of this name. */
  claimsOnce(name: string): boolean {
    return this.#bareNames.get(name)?.length === 1;
  }

  claimsName(name: string): boolean {
    return this.#names.has(name);
  }

  /** Whether the design asks for the module at a project path, with whatever extension. */
  claimsFile(path: string): boolean {
    const stemOf = (file: string) => file.replace(/(?:\/index)?\.\w+$/, '');
    return [...this.#fileClaims.keys()].some((name) => endsWithPath(stemOf(path), stemOf(name)));
  }

  /** Whether a path lies in folders that the project does not have, and in which the design asks for nothing. */
  leadsElsewhere(path: string): boolean {
    const [top = '', below] = path.split('/');
    if (below === undefined || this.graph.files.hasFolder(top) || this.#askedFolders.has(top)) return false;
    return !this.layout.hasFolderEnding(folderOf(path));
  }

  /** Whether the design puts a declaration in a file, as it spells it. */
  declaresIn(file: string): boolean {
    return this.#homes.has(file);
  }

  /** The design's claim on the type or object that a member belongs to. */
  ownerClaim(member: DeclarationClaim): DeclarationClaim | undefined {
    const { owner } = member.declaration;
    const isAkin = (claim: DeclarationClaim) =>
      !member.language || !claim.language || familyOf(claim) === familyOf(member);
    // A type that is nested in its own member would be looked for without end.
    const canOwn = (claim: DeclarationClaim) => isAkin(claim) && (!claim.declaration.owner || claim.line < member.line);
    const sameFile = this.#owners.get(`${owner}@${member.file}`)?.find(canOwn);
    return sameFile ?? this.#owners.get(member.file ? `${owner}@undefined` : (owner ?? ''))?.find(canOwn);
  }

  memberClaims(owner: string): readonly DeclarationClaim[] {
    return this.#members.get(owner) ?? [];
  }

  #isInScope(path: string): boolean {
    const submodule = this.graph.files.submoduleOf(path);
    return this.claimedFiles.has(path) || (!this.#isAside(path) && (!submodule || this.#submodules.has(submodule)));
  }

  #isAside(path: string): boolean {
    const aside = asideOf(path);
    return aside !== undefined && aside !== this.#ownExample;
  }

  /** `src/auth.ts` is not `docs/draft/src/auth.ts`, though `api.md` may be `docs/api.md`. */
  #mayMean(claimed: string, path: string): boolean {
    return !languageOf(path) || !this.#isAside(path) || asideOf(claimed) !== undefined;
  }

  #notePackage(name: string, [only, other]: string[]): void {
    const home = only && !other ? this.graph.files.packageOf(only) : this.layout.packageClaimed(name);
    const family = languageOf(name)?.family;
    if (home !== undefined && family) this.#packages.set(family, (this.#packages.get(family) ?? new Set()).add(home));
  }

  /** `src/auth.ts` ends the paths of files in many packages of a monorepo. */
  #inPackageMeant(name: string, paths: string[], byPackage: Map<string, string[]>): string[] {
    const { layout, graph } = this;
    const home = this.#ownPackage || this.homePackage(languageOf(name)?.family);
    const atHome = paths.filter((path) => path === name || graph.files.packageOf(path) === home);
    const candidates = atHome.length > 0 ? atHome : paths;
    // The path could have been meant as spelt, so another package's file counts only if the design has more there.
    const asSpelt =
      this.#ownPackage ||
      (name.includes('/') && layout.neighbours(name).length > 0 ? graph.files.packageOf(name) : undefined);
    return candidates.filter((path) => {
      const own = graph.files.packageOf(path);
      return asSpelt === undefined || path === name || own === asSpelt || (byPackage.get(own)?.length ?? 0) > 1;
    });
  }
}

function without(index: SourceIndex, isLeftOut: (path: string) => boolean): SourceIndex {
  const rest = (paths: readonly string[]) => paths.filter((path) => !isLeftOut(path));
  const paths = once(() => rest(index.paths));
  return {
    ...index,
    get paths() {
      return paths();
    },
    mentioning: (word, family) => rest(index.mentioning(word, family)),
  };
}

export function familyOf({ language }: { language?: string }): string | undefined {
  return language && languageOfTag(language)?.family;
}
