// Designs list methods without their class. Classes of one kind share their methods' names, so it matters which has it.

import { factsIn } from '../../code/graph/declarations.ts';
import { type Fact, includesFact } from '../../code/graph/fact.ts';
import { ancestorsOf } from '../../code/graph/members.ts';
import { once } from '../../code/syntax/collections.ts';
import { type DeclarationClaim, isDeclarationClaim } from '../../design/claim.ts';
import { groupBy } from '../../system/groups.ts';
import { isDistinctive } from '../layout.ts';
import type { LoadedDesign } from '../load-design.ts';
import type { Survey } from '../survey.ts';

/** A name in capitals or a sentence's subject, and the words before it if it is only there to be compared with. */
const MENTION =
  /(\b(?:(?:un)?like|similar to|as in|beside|next to|modell?ed on) (?:the |existing )*`?)?\b([A-Z]\w+|(?<=\bThe )[a-z]+)/g;
const BARE_TITLE = /^[\d. ]*(?:class )?`?([A-Z]\w+)`?(?: class)?$/;
const LAST_WORD = /[A-Z][a-z]*$/;
const ERROR = /(?:Error|Exception)$/;

export class ClassesMeant {
  readonly #survey: Survey;
  /** The classes that the design's sentences add, in their order. */
  readonly #introduced: DeclarationClaim[];
  readonly #inNamedFiles: () => Promise<Fact[]>;
  readonly #mentions: () => Map<string, { line: number }[]>;

  constructor({ claims, lines, source }: LoadedDesign, survey: Survey) {
    this.#survey = survey;
    this.#introduced = claims
      .filter(isDeclarationClaim)
      .filter(({ kind, name, isProse, document }) => kind === 'type' && isProse && !document && !ERROR.test(name))
      .filter(({ source }) => /\b(?:class|struct)\b/i.test(source));
    this.#inNamedFiles = once(() => this.#classesIn(survey.claimedFiles));
    this.#mentions = once(() => groupBy((lines.get(source.design) ?? []).flatMap(mentionsOn), ({ name }) => name));
  }

  /** Whether a method that is claimed without its class lies in another than the design speaks of. */
  async excludes(claim: DeclarationClaim, method: Fact): Promise<boolean> {
    const { owner = '' } = method.declaration;
    if (claim.kind !== 'function' || !claim.declaration.ownerless || claim.document || claim.task) return false;
    const isTitled = claim.section.some((title) => title.toLowerCase().split(/\W+/).includes(owner.toLowerCase()));
    if (claim.removed || !/^[A-Z]/.test(owner) || isTitled) return false;
    // To name a file is to name its class, unless the design has another there.
    const isFileNamed = this.#survey.claimedFiles.has(method.file);
    const classes = [...(await this.#classesIn([method.file])), ...(isFileNamed ? [] : await this.#inNamedFiles())];
    const meant = this.#othersMeant(claim, method, classes).filter((name) => name !== owner);
    if (meant.length === 0) return false;

    const named = (names: string[]) => classes.filter(({ declaration }) => names.includes(declaration.name));
    const [own, others] = [named([owner]), named(meant)];
    return !(await this.#inherits(others, own)) && !(await this.#inherits(own, others));
  }

  #othersMeant(claim: DeclarationClaim, { file, declaration }: Fact, classes: Fact[]): string[] {
    const survey = this.#survey;
    const linesOf = (name = '') => (this.#mentions().get(name) ?? []).map(({ line }) => line);
    const ownLines = linesOf(declaration.owner);
    const isFileNamed = survey.claimedFiles.has(file);
    const added = this.#introduced.findLast(({ line }) => line <= claim.line);
    const isAddedHere = added && (!isFileNamed || survey.homesOf(added).includes(file));
    if (isAddedHere && !ownLines.some((line) => line >= added.line && line <= claim.line)) return [added.name];
    if (ownLines.length > 0) return [];
    const above = classes
      .map((each) => each.declaration.name)
      .filter((name) => !ERROR.test(name) && linesOf(name).some((line) => line <= claim.line));
    const titled = claim.section.slice(1).flatMap((title) => classInTitle(title, declaration.owner ?? '') ?? []);
    return isFileNamed ? above : [...above, ...titled];
  }

  async #classesIn(files: Iterable<string>): Promise<Fact[]> {
    const facts = await factsIn(this.#survey.index, files);
    return facts.filter(({ declaration }) => declaration.kind === 'type' && declaration.form === 'class');
  }

  async #inherits(heirs: Fact[], bases: Fact[]): Promise<boolean> {
    const lineages = await Promise.all(heirs.map((each) => ancestorsOf(this.#survey.graph, each)));
    return lineages.some(({ ancestors }) => bases.some((base) => includesFact(ancestors, base)));
  }
}

/** "PayPal" is no class, but "SitemapOutput" beside a `FeedOutput` is. */
function classInTitle(title: string, sibling: string): string | undefined {
  const name = BARE_TITLE.exec(title)?.[1];
  if (!name || !isDistinctive(name)) return undefined;
  const isKin = name.startsWith(sibling) || sibling.endsWith(LAST_WORD.exec(name)?.[0] ?? name);
  return isKin || /`|\bclass\b/.test(title) ? name : undefined;
}

function mentionsOn(text: string, at: number): { name: string; line: number }[] {
  return [...text.matchAll(MENTION)].flatMap(([, comparison, name = '']) =>
    comparison ? [] : { name: name.replace(/^./, (first) => first.toUpperCase()), line: at + 1 },
  );
}
