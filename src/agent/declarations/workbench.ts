import { posix } from 'node:path';
import { looseName } from '../../code/graph/fact.ts';
import type { CodeGraph } from '../../code/graph/graph.ts';
import { namesIn, quotedIn } from '../../code/syntax/words.ts';
import type { Commission } from '../../edits/guards/commission.ts';
import { refuseEdit } from '../../edits/guards/edit-guard.ts';
import type { Workspace } from '../../edits/workspace.ts';
import { codeOf, messageOf } from '../../system/errors.ts';
import type { Assignment, Finding, WorkOrder, Written } from '../agent.ts';
import { commissionOf } from '../commission.ts';
import type { Habits } from './dialects/dialect.ts';
import { ImportKeeper, type Offered } from './imports.ts';
import { withArgumentsKept } from './kept-arguments.ts';
import { cut, place } from './placement.ts';
import { placeRoute, routeAtLine } from './routes.ts';
import { codeAt, type EditedFile, findDeclaration, readSource, topLevel, withText } from './source.ts';
import type { Piece, Step, Target } from './step.ts';

/** The project's source files, and the edits that turn a piece of code into a part of one. */
export class Workbench {
  readonly habits: Habits;
  /** The files whose declarations the agent's code may import. Of two namesakes, that of the later file is taken. */
  readonly related = new Set<string>();
  /** The design against the code as it is now. */
  findings: Finding[];
  readonly #workspace: Workspace;
  readonly #written: Written[];
  readonly #quoted: string[];
  readonly #commission: Commission;
  readonly #neighbours = new Set<string>();
  readonly #sources = new Map<string, EditedFile>();
  readonly #originals = new Map<string, EditedFile>();
  readonly #keepers = new Map<string, ImportKeeper>();
  readonly #helpers: (Target & { file: string })[] = [];

  static async open(
    { order, workspace, verifier }: Assignment,
    { index, resolveImport }: CodeGraph,
  ): Promise<Workbench> {
    const read = (path: string) => {
      try {
        return workspace.read(path);
      } catch (error) {
        if (codeOf(error) === 'closed-path') return undefined;
        throw error;
      }
    };
    const testImports: Habits['testImports'] = [];
    for (const file of order.testFiles) {
      const imports = (await index.facts(file))?.imports ?? [];
      testImports.push(...imports.map((each) => ({ ...each, file })));
    }
    return new Workbench(
      workspace,
      { paths: workspace.list(), read, resolveImport, testImports },
      await verifier.measure(),
      order,
    );
  }

  private constructor(workspace: Workspace, habits: Habits, findings: Finding[], order: WorkOrder) {
    this.#written = order.written;
    this.#quoted = quotedIn(order.design.text);
    this.#commission = commissionOf(order, habits.read);
    this.#workspace = workspace;
    this.habits = habits;
    this.findings = findings;
  }

  relateTo({ neighbours = [], meant = [] }: { neighbours?: string[]; meant?: string[] }): void {
    for (const file of [...neighbours, ...meant]) this.related.add(file);
    for (const file of neighbours) this.#neighbours.add(file);
    for (const file of meant) this.#neighbours.delete(file);
  }

  /** A file as it is, or as a new one would start. Undefined when the agent cannot write its language. */
  async open(path: string): Promise<EditedFile | undefined> {
    const text = this.habits.read(path) ?? '';
    const known = this.#sources.get(path);
    if (known?.text === text) return known;
    const read = await readSource(path, text);
    if (!read) return undefined;
    const preamble = text.trim() ? '' : read.dialect.preamble?.(path, this.habits);
    const source = preamble ? await withText(read, `${preamble}\n`) : read;
    this.#sources.set(path, source);
    if (!this.#originals.has(path)) this.#originals.set(path, source);
    return source;
  }

  async codeOf(step: Step): Promise<string | undefined> {
    const source = await this.open(step.file);
    const span = source && (step.kind === 'route' ? this.#routeOf(step, source) : findDeclaration(source, step)?.span);
    return span ? codeAt(source.text, span) : undefined;
  }

  /** A step's code as it stood before the attempt, if that did something worth keeping and was not the agent's. */
  async inheritedCode(step: Step): Promise<string | undefined> {
    const original = await this.original(step);
    return this.wasMissing(step) ? undefined : original?.code;
  }

  /** A step as it stood before the attempt, even if that was a stub. */
  async original(step: Step) {
    await this.open(step.file);
    const source = this.#originals.get(step.file);
    const declaration = source && findDeclaration(source, step);
    return declaration && { declaration, code: codeAt(source.text, declaration.span) };
  }

  /** It did not exist before the agent came, or only as a stub. */
  wasMissing(step: Step): boolean {
    const source = this.#originals.get(step.file);
    const declaration = source && findDeclaration(source, step);
    const isHollow =
      !declaration || (declaration.kind === 'function' && Boolean(declaration.stub || !declaration.body));
    const earlier = this.earlierWork(step);
    return isHollow || (earlier !== undefined && !earlier.rewritten);
  }

  earlierWork({ title, file }: Pick<Step, 'title' | 'file'>): Written | undefined {
    return this.#written.find((each) => each.name === title && each.file === file);
  }

  /** As of the last time that its file was opened. */
  has(step: Step): boolean {
    const source = this.#sources.get(step.file);
    const declaration = source && findDeclaration(source, step);
    return declaration !== undefined && !(declaration.kind === 'function' && declaration.stub);
  }

  itemOf(step: Step) {
    return step.claim && this.findings.find(({ claim }) => claim.id === step.claim?.id)?.item;
  }

  /** The step's file with this piece in place, exported, and with the imports and helpers that it now needs. */
  async compose(step: Step, piece: Piece): Promise<string> {
    const before = await this.open(step.file);
    if (!before || step.kind === 'file') return `${piece.code}\n`;
    let source = before;
    if (step.kind === 'route')
      source = await withText(source, placeRoute(source, piece.code, this.#routeOf(step, source)));
    else source = await place(source, step, piece.code);
    for (const helper of piece.helpers ?? []) {
      if (findDeclaration(source, helper) && !this.#isHelper(step.file, helper)) continue;
      source = await place(source, helper, helper.code);
      this.#helpers.push({ ...helper, file: step.file });
    }
    if (step.owner) source = await withText(source, withArgumentsKept(source, step));
    const placed = findDeclaration(source, step);
    if (placed?.kind === 'function')
      source = await withText(source, source.dialect.polish?.(placed, source) ?? source.text);
    const outer: Target = step.owner ? { kind: 'type', name: step.owner } : step;
    const isWanted = !findDeclaration(before, outer) || (!step.owner && this.#isImportedByTests(step.name));
    return this.#tidy(isWanted ? await this.#published(source, outer) : source, piece.imports);
  }

  /** A file as a model wrote it, with the exports and imports that it lacks. A constant of another file that the design names is imported, not copied. */
  async wired(path: string, text: string, designed: string[]): Promise<string> {
    const before = await this.open(path);
    let source = before && (await withText(before, before.dialect.conform?.(text, before, this.habits) ?? text));
    if (!before || !source || source.facts.syntaxErrors > 0) return text;
    const [original = before, elsewhere] = [this.#originals.get(path), await this.declaredElsewhere(source)];
    for (const each of topLevel(source)) {
      const [isNew, isDesigned] = [!findDeclaration(original, each), designed.includes(each.name)];
      const isNamed = each.kind === 'constant' && this.#quoted.includes(each.name);
      const copy =
        isNew && !isDesigned && isNamed && elsewhere.get(each.name)?.isMeant && findDeclaration(source, each);
      if (copy) source = await withText(source, cut(source.text, copy.span));
      else if ((isNew && isDesigned) || this.#isImportedByTests(each.name))
        source = await this.#published(source, each);
    }
    return this.#tidy(source);
  }

  /** The related files that the design or the tests point to. */
  meantFiles(): string[] {
    return [...this.related].filter((file) => !this.#neighbours.has(file));
  }

  /** The step's file without its declaration. */
  async without(step: Pick<Step, 'file'> & Target): Promise<string | undefined> {
    const source = await this.open(step.file);
    const declaration = source && findDeclaration(source, step);
    if (!declaration) return undefined;
    const rest = cut(source.text, declaration.span);
    return this.#tidy(await withText(source, source.dialect.retract?.(declaration, rest) ?? rest));
  }

  /** Writes or deletes a file, unless a guard refuses. Gives the reason, or the way back. */
  async write(path: string, after: string | undefined, mayDrop: (name: string) => boolean = () => false) {
    const before = this.habits.read(path);
    const isOurs = (name: string) => this.#helpers.some((each) => each.file === path && name.endsWith(each.name));
    // An attribute that code only assigns comes and goes with that code.
    const isAttribute = (name: string) =>
      new RegExp(`\\b(?:self|this)\\.${name.split('.')[1]?.replace(/\W/g, '.')}\\b`).test(before ?? '');
    const refusal =
      this.#workspace.refusal(path) ??
      (await refuseEdit(
        {
          path,
          before,
          after,
          mayDrop: (name) =>
            isOurs(name) || mayDrop(name) || (isAttribute(name) && !this.#declaredOriginally(path, name)),
        },
        this.#commission,
      ));
    if (refusal) return { refusal };
    try {
      this.restore(path, after);
    } catch (error) {
      if (codeOf(error) === 'protected-path') return { refusal: messageOf(error) };
      throw error;
    }
    return { undo: () => this.restore(path, before) };
  }

  restore(path: string, text: string | undefined): void {
    if (text === undefined) this.#workspace.remove(path);
    else this.#workspace.write(path, text);
  }

  /** What the related files declare, by name. */
  async declaredElsewhere({ path, language }: EditedFile): Promise<Map<string, Offered>> {
    const found = new Map<string, Offered>();
    for (const file of this.related) {
      const home = file === path ? undefined : await this.open(file);
      if (home?.language.family !== language.family) continue;
      for (const declaration of topLevel(home).filter(({ exported }) => exported)) {
        const name = declaration.name === 'default' ? this.#nameOfDefault(file) : declaration.name;
        found.set(name, { home, declaration: { ...declaration, name }, isMeant: !this.#neighbours.has(file) });
      }
    }
    return found;
  }

  /** Whether a type in one of the related files has a member of this name. */
  async declaresMember(name: string): Promise<boolean> {
    const sources = await Promise.all([...this.related].map((file) => this.open(file)));
    return sources.some((source) => source?.facts.declarations.some((each) => each.owner && each.name === name));
  }

  #isImportedByTests(name: string): boolean {
    const { testImports, resolveImport } = this.habits;
    return testImports.some(
      ({ names, from, file }) =>
        names.some(({ imported }) => imported === name) && resolveImport(from, file).kind !== 'library',
    );
  }

  async #published(source: EditedFile, target: Target): Promise<EditedFile> {
    const declaration = target.name.startsWith('_') ? undefined : findDeclaration(source, target);
    const text = declaration && source.dialect.publish?.(declaration, source, this.habits);
    return text ? withText(source, text) : source;
  }

  /** A default export without a name goes by its file's, as the design spells that. */
  #nameOfDefault(file: string): string {
    const stem = posix.parse(file).name.replace(/\W+(.?)/g, (_, letter) => letter.toUpperCase());
    return this.#quoted.find((word) => looseName(word) === looseName(stem)) ?? stem;
  }

  #declaredOriginally(path: string, name: string): boolean {
    return this.#originals.get(path)?.facts.declarations.some((each) => `${each.owner}.${each.name}` === name) ?? false;
  }

  #isHelper(file: string, { name, owner }: Target): boolean {
    return this.#helpers.some((each) => each.file === file && each.name === name && each.owner === owner);
  }

  #routeOf(step: Step, { text }: EditedFile) {
    const item = this.itemOf(step);
    return item?.status === 'met' || item?.declared ? routeAtLine(text, item.evidence[0]?.line) : undefined;
  }

  /** Takes out the helpers and imports that only an earlier sample needed, and adds the imports that are missing. */
  async #tidy(placed: EditedFile, imports?: Piece['imports']): Promise<string> {
    let source = placed;
    for (const helper of this.#helpers.filter(({ file }) => file === placed.path)) {
      const span = findDeclaration(source, helper)?.span;
      const rest = span && cut(source.text, span);
      if (rest !== undefined && !namesIn(rest, source.language.lexicon).has(helper.name))
        source = await withText(source, rest);
    }
    const keeper =
      this.#keepers.get(source.path) ?? new ImportKeeper(this.#originals.get(source.path) ?? source, this.habits);
    this.#keepers.set(source.path, keeper);
    keeper.offer(imports);
    const elsewhere = await this.declaredElsewhere(source);
    return (await keeper.settle(source, elsewhere, [...this.related])).text;
  }
}
