import { qualifiedName } from '../../code/facts.ts';
import { bodyOf, dedent, indentAt } from '../../code/syntax/blocks.ts';
import { withoutComments } from '../../code/syntax/lexicon.ts';
import { wordsIn } from '../../code/syntax/words.ts';
import type { DeclarationClaim } from '../../design/claim.ts';
import { reexport } from './barrels.ts';
import { designedSignature } from './signature.ts';
import { type EditedFile, enclose, findDeclaration, readSource } from './source.ts';
import type { Step } from './step.ts';
import type { Trials } from './trials.ts';
import type { Workbench } from './workbench.ts';

/** What a stub fails with. A test that fails so has not yet said anything about the code that is written. */
export const UNWRITTEN = 'not implemented';

const ELLIPSIS = /(?:^|[\s,{[(=])(?:\.\.\.|…)(?![\w[{(])/;

/** Writes what the design states completely, and stubs for its functions. No model is asked. */
export class Scaffold {
  readonly #bench: Workbench;
  readonly #design: string;
  readonly #steps: Step[];

  constructor(bench: Workbench, design: string, steps: Step[]) {
    this.#bench = bench;
    this.#design = design;
    this.#steps = steps;
  }

  /** Gives the steps that it wrote. If together they break something, it goes on to judge them one by one. */
  async layAll(steps: Step[], trials: Trials): Promise<Step[]> {
    const together = await this.#layGroup(steps, trials);
    if (together) return together;
    const laid: Step[] = [];
    for (const step of steps) laid.push(...((await this.#layGroup([step], trials)) ?? []));
    return laid;
  }

  async #layGroup(steps: Step[], trials: Trials): Promise<Step[] | undefined> {
    const undos = new Map<Step, () => void>();
    for (const step of steps) {
      const undo = await this.#lay(step);
      if (!undo) continue;
      const withdraw = await reexport(step, this.#bench);
      undos.set(step, () => {
        withdraw?.();
        undo();
      });
    }
    if (undos.size === 0) return [];
    const trial = await trials.examine(() => {
      for (const undo of [...undos.values()].reverse()) undo();
    });
    return typeof trial === 'string' || (await trial.keep()) ? undefined : [...undos.keys()];
  }

  /** Gives the way back, if it wrote anything. */
  async #lay(step: Step): Promise<(() => void) | undefined> {
    const source = await this.#bench.open(step.file);
    if (!source) return undefined;
    if (step.kind === 'file') {
      const isMarker = step.file.endsWith('__init__.py') && this.#bench.habits.read(step.file) === undefined;
      return isMarker ? (await this.#bench.write(step.file, '')).undo : undefined;
    }
    const existing = findDeclaration(source, step);
    // Of what exists, only a value or a field's type can be mended without a model.
    const isStale = this.#bench.itemOf(step)?.declared && (step.kind === 'constant' || step.kind === 'field');
    if (existing && !isStale) return undefined;
    for (const [target, code] of this.#forms(step, source)) {
      const text = await this.#bench.compose(target, { code });
      const placed = await readSource(step.file, text);
      const undo = placed && findDeclaration(placed, step) && (await this.#bench.write(step.file, text)).undo;
      if (undo) return undo;
    }
    return undefined;
  }

  /** Ways to write it, best first, each with the step whose place it takes. */
  #forms(step: Step, source: EditedFile): [Step, string][] {
    const claim = claimOf(step);
    const own = (codes: (string | false | undefined)[]) =>
      codes.flatMap((code): [Step, string][] => (code ? [[step, code]] : []));
    if (step.kind === 'function') return own(this.#stubs(step, source));
    if (step.kind === 'type')
      return own([claim && this.#asDesigned(step, claim, source), this.#emptyType(step, source)]);
    if (!claim) return [];
    const { declaration } = claim;
    const isComplete = !ELLIPSIS.test(withoutComments(claim.source, source.language.lexicon));
    const written = isComplete && isCode(claim) && dedent(claim.source);
    if (declaration.kind === 'constant') {
      const rebuilt = declaration.value && isComplete && source.dialect.constant?.(declaration);
      return declaration.value ? own([written && this.#asDesigned(step, claim, source), rebuilt]) : [];
    }
    // An attribute is its constructor's to assign.
    if (declaration.kind !== 'field' || /^\s*(?:self|this)\./.test(claim.source)) return [];
    const owner = this.#steps.find((each) => each.name === step.owner && each.file === step.file);
    const ownerClaim = owner && claimOf(owner);
    const whole = owner && ownerClaim && this.#asDesigned(owner, ownerClaim, source);
    const forms = own([written, source.dialect.field?.(declaration)]);
    return owner && whole ? [...forms, [owner, whole]] : forms;
  }

  #stubs(step: Step, source: EditedFile): string[] {
    const { dialect } = source;
    const claim = claimOf(step);
    const signature = designedSignature(step, this.#design, source);
    if (!signature && step.isConstructor) return [];
    const owner = this.#steps.find((each) => each.name === step.owner && each.kind === 'type');
    const ownerDeclaration = owner && claimOf(owner)?.declaration;
    const isAbstract =
      (ownerDeclaration?.kind === 'type' && ownerDeclaration.form === 'interface') ||
      /\babstract/.test(signature?.before ?? '');
    const written = signature ?? {
      before: '',
      name: step.name,
      generics: '',
      parameters: '',
      after: '',
      owner: step.owner,
    };
    const names = claim?.declaration.kind === 'function' ? claim.declaration.parameters?.map(({ name }) => name) : [];
    // The design may write types or `?` where the file's language has none.
    const plain = { ...written, generics: '', parameters: names?.join(', ') ?? '', after: '', result: undefined };
    const body = dialect.unwritten(`${UNWRITTEN}: ${qualifiedName(step)}`);
    const stubs = [written, plain].map((each) => enclose(dialect, dialect.head(each), body));
    return isAbstract && claim ? [dedent(claim.source), ...stubs] : stubs;
  }

  /** The design's text of a type or constant, without the methods that are steps of their own. */
  #asDesigned(step: Step, claim: DeclarationClaim, { dialect, language }: EditedFile): string | undefined {
    if (!isCode(claim)) return undefined;
    const isInterface = claim.declaration.kind === 'type' && claim.declaration.form === 'interface';
    let code = claim.source;
    for (const method of isInterface
      ? []
      : this.#steps.filter((each) => each.owner === step.name && each.kind === 'function')) {
      const text = claimOf(method)?.source ?? '';
      const at = text ? code.indexOf(text) : -1;
      // A Python method's body may be nothing but comments, which are then no part of it.
      const tail = new RegExp(`^(?:[;,]|(?:[ \\t]*#.*)?(?:\\n+${indentAt(code, at)}[ \\t]+#.*)*)`);
      if (at > 0) code = code.slice(0, at) + code.slice(at + text.length).replace(tail, '');
    }
    const lines = dedent(code)
      .split('\n')
      .filter(
        (line) => line.trim() && ((isInterface && !dialect.close) || !/^\s*(?:\/\/|#)? *(?:\.\.\.|…)/.test(line)),
      );
    const whole = lines.join('\n').replace(/: \.\.\.$/, ':');
    const isHeadOnly =
      dialect.emptyBody && withoutComments(whole, language.lexicon).trimEnd().endsWith(':') && !bodyOf(whole);
    return isHeadOnly ? `${whole}\n${dialect.indent}${dialect.emptyBody}` : whole;
  }

  /** A type whose members follow as steps of their own. */
  #emptyType(step: Step, { dialect, language }: EditedFile): string | undefined {
    const members = this.#steps.filter(({ owner }) => owner === step.name);
    const declaration = claimOf(step)?.declaration;
    if (
      members.length === 0 ||
      (declaration?.kind === 'type' && (declaration.form === 'enum' || declaration.bases.length > 0))
    )
      return undefined;
    const isRecord = members.every(({ kind }) => kind === 'field') && language.id !== 'javascript';
    const head = (isRecord ? dialect.recordHead?.(step.name) : undefined) ?? dialect.typeHead?.(step.name, step.base);
    return head && enclose(dialect, head);
  }
}

/** A function whose body the design writes out. */
export function givenCode(step: Step, { language }: EditedFile): string | undefined {
  const claim = claimOf(step);
  if (!claim || !isCode(claim) || claim.declaration.kind !== 'function' || claim.declaration.stub) return undefined;
  const { span, body } = claim.declaration;
  const code = withoutComments(dedent(claim.source), language.lexicon);
  const hasBody = body && body.end - body.start > 2 && span.end > body.start && !code.trimEnd().endsWith(':');
  const [, ...onFirstLine] = code.split(/[{:]|=>/);
  const statements = hasBody ? bodyOf(code) || onFirstLine.join('') : '';
  const isWhole =
    wordsIn(statements).some((word) => word !== 'pass') || /\((?:private|public|readonly) .*\}$/s.test(code);
  return isWhole && !ELLIPSIS.test(code) ? dedent(claim.source) : undefined;
}

function claimOf({ claim }: Step): DeclarationClaim | undefined {
  return claim && 'declaration' in claim ? claim : undefined;
}

/** From a code block, and not from a sentence or a table. */
function isCode({ source, declaration }: DeclarationClaim): boolean {
  return (
    declaration.span.end > 0 &&
    !/^[^\n(]*(?:`[^`]*\b\w+\b[^`]*`| \| )/.test(source.split(' = ')[0]?.replace(/^\s*(?:\/[/*]|#|\*).*\n/gm, '') ?? '')
  );
}
