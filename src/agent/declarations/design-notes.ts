import { bodyOf, headOf, indentOf, splitBlocks } from '../../code/syntax/blocks.ts';
import type { Lexicon } from '../../code/syntax/lexicon.ts';
import { withoutComments } from '../../code/syntax/lexicon.ts';
import { commentsIn, quotedIn, wordsIn } from '../../code/syntax/words.ts';
import type { Block } from '../../design/markdown/block.ts';
import { parseProbe } from '../../proof/examples/probe.ts';
import type { WorkOrder } from '../agent.ts';
import type { Step } from './step.ts';
import { Subjects } from './subjects.ts';

/** A sentence is about the step that it names within so many words, unless nothing else is the subject yet. */
const LEADING_WORDS = 5;
const LONGEST_SKETCH = 1200;
const MAX_NESTING = 3;
const SENTENCE_END = /(?<=[.!?。])(?<!\be\.g\.|\bi\.e\.)\s+(?=[^\p{Ll}\d])/u;
/** The signature before a colon or a dash, which a prompt gives anyway. */
const LABEL = /^\**`[\w.]+\([\w, ]*\)`\**(?::| [-–—]) (?=\S)/;
const DECLARES = /\b(?:class|interface|struct|impl|trait|module|object|enum|type|const) \w|^[A-Z_]+ =|[├└]/m;

/** A session in a docstring, which runs to the next blank line, with the one word that may announce it. */
const DOCTEST = /^(?:[ \t]*\w+::?[ \t]*\n(?:[ \t]*\n)?)?[ \t]*>>> .*(?:\n[ \t]*(?!"""|''')\S.*)*/gm;

/** A role, as in :func:`name`, and a line that gives a link's target or a version. */
const SPHINX = /:(?:py:)?(?:func|meth|class|mod|data|exc|attr):(?=`)|^[ \t]*\.\. (?:_|version)[^\n"]*$/gm;

const gistOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');

/** A design's words, sorted by what they are about. */
export class DesignNotes {
  /** The sentences that are about no step, in the design's order. */
  readonly general: string[] = [];
  readonly #notes = new Map<Step, Set<string>>();
  readonly #subjects: Subjects;
  readonly #lexicon: Lexicon;
  /** Each example with its result, in letters and digits alone, and whether it can be run. */
  readonly #examples: Map<string, boolean>;
  /** What the text at hand falls under: a heading, a label or signature, an outer list item. */
  #heading = { about: [] as Step[], depth: 0 };
  #label: Step[] = [];
  #item = { about: [] as Step[], depth: 0 };

  constructor({ design: { text, blocks }, findings }: WorkOrder, steps: Step[], lexicon: Lexicon) {
    this.#subjects = new Subjects(steps);
    this.#lexicon = lexicon;
    this.#examples = new Map(
      findings.flatMap(({ claim }) =>
        claim.kind === 'example' ? [[gistOf(claim.text + claim.expected.text), Boolean(claim.call)]] : [],
      ),
    );
    const lines = text.split('\n');
    for (const block of blocks) this.#read(block, indentOf(lines[block.line - 1] ?? '').length);
  }

  of(step: Step): string[] {
    return [...(this.#notes.get(step) ?? [])];
  }

  /** For a method, those of its constructor's notes that name one of these fields. */
  onFields({ owner, file, isConstructor }: Step, fields: string[]): string[] {
    const maker = [...this.#notes.keys()].find(
      (each) => each.isConstructor && each.owner === owner && each.file === file,
    );
    const namesField = (note: string) => quotedIn(note).some((word) => fields.includes(word));
    return maker && !isConstructor ? this.of(maker).filter(namesField) : [];
  }

  /** The other steps that its notes name. */
  namedBy(step: Step): Step[] {
    return this.#subjects.all(this.of(step).join('\n')).filter((each) => each !== step);
  }

  #read(block: Block, margin: number): void {
    const parent = margin > this.#item.depth ? this.#item.about : [];
    const around = [parent, this.#label, this.#heading.about].find((each) => each.length > 0) ?? [];
    if (block.kind === 'heading') this.#readHeading(block.text, block.line, block.depth ?? 1);
    if (block.kind === 'table') for (const { cells, line } of block.rows) this.#readRow(cells, line, around);
    if (block.kind === 'code') this.#readSnippet(block.text, block.line, around);
    if (block.kind !== 'item' && block.kind !== 'paragraph') return;

    const about = this.#readProse(block.text.replace(/\s*\n\s*/g, ' '), block.line, around);
    if (parent.length === 0) this.#item = { about: block.kind === 'item' ? about : [], depth: margin };
    const isLabel = this.#subjects.isOnlyName(block.text) || block.text.endsWith(':');
    if (block.kind === 'paragraph' && about !== around) this.#label = isLabel ? about : [];
  }

  #readHeading(text: string, line: number, depth: number): void {
    const about = depth > 1 ? this.#subjects.leading(text, line, Infinity) : [];
    if (about.length > 0 || depth <= this.#heading.depth) this.#heading = { about, depth };
    this.#label = [];
    this.#item = { about: [], depth: 0 };
    if (about.length === 1 && !this.#subjects.isOnlyName(text)) this.#add(about, text);
  }

  /** Gives what the text ends up being about. */
  #readProse(text: string, line: number, around: Step[]): Step[] {
    let about = around;
    for (const sentence of text.split(SENTENCE_END)) {
      const within = about.length > 0 ? LEADING_WORDS : Infinity;
      const leading = this.#heading.about.length === 1 ? [] : this.#subjects.leading(sentence, line, within);
      if (leading.length > 0) about = leading;
      if (!this.#subjects.isOnlyName(sentence))
        this.#add(about, about.length === 1 ? sentence.replace(LABEL, '') : sentence);
    }
    return about;
  }

  #readRow(cells: string[], line: number, around: Step[]): void {
    const about = this.#subjects.leading(cells.join(' | '), line, Infinity);
    // The cells of one word only give a name, a type or a file.
    const telling = cells.filter((cell) => /\s/.test(cell) && !this.#subjects.isOnlyName(cell));
    if (about.length > 0) this.#add(about, telling.join(' | '));
    else this.#add(around, cells.join(' | '));
  }

  #readSnippet(code: string, line: number, around: Step[]): void {
    const endsInExample = this.#examples.has(gistOf(code.trim().split('\n').at(-1) ?? ''));
    if (endsInExample && parseProbe(withoutComments(code, this.#lexicon).trim())) return;
    const hasExample = (session: string) =>
      [...this.#examples].some(([each, canRun]) => canRun && gistOf(session).includes(each));
    const words = code.replace(DOCTEST, (session) => (hasExample(session) ? '' : session)).replace(SPHINX, '');
    const named = this.#readCode(words, line, 0);
    if (named.length > 0) this.#label = new Set(named).size === 1 ? named.slice(0, 1) : [];
    else if (code.length < LONGEST_SKETCH && !DECLARES.test(code)) this.#add(around, code);
  }

  /** Takes the comments, sketches and examples out of code. Gives the steps that it declares or calls. */
  #readCode(code: string, line: number, depth: number): Step[] {
    return splitBlocks(code).flatMap((block) => {
      const head = withoutComments(headOf(block), this.#lexicon).trim();
      const isHolder = DECLARES.test(head) && !head.includes('=>');
      const about = isHolder ? [] : this.#subjects.leading(head, line, Infinity).slice(0, 1);
      if (about.length === 0) {
        const inner = depth < MAX_NESTING ? this.#readCode(bodyOf(block), line, depth + 1) : [];
        if (isHolder && inner.length > 0) this.#add([], this.#remarksOn(block));
        return inner;
      }
      for (const note of this.#notesIn(block, head)) this.#add(about, note);
      return about;
    });
  }

  /** An example or a sketch is given whole, and of any other code only its comments. */
  #notesIn(block: string, head: string): string[] {
    const statements = head.endsWith('(') ? '' : bodyOf(withoutComments(block, this.#lexicon));
    const isExample = /\(\s*["'\d[]/.test(head);
    const isSketch = wordsIn(statements).length > 3 || /\)[^{]*\s[-–—]\s|\):? (?:\p{L}+ ){3}/u.test(head);
    if ((isExample || isSketch) && block.length < LONGEST_SKETCH) return [block];
    const comments = commentsIn(block.replace(DOCTEST, ''), this.#lexicon).filter((words) => !/^\S+\.\w+$/.test(words));
    const sessions = block.match(DOCTEST)?.map((each) => each.replace(/^[ \t]+/gm, '')) ?? [];
    return [comments.join(' '), ...sessions];
  }

  /** What a class's own comment or docstring says. */
  #remarksOn(block: string): string {
    const above = block.slice(0, block.indexOf(headOf(block)));
    const docstring = /^"""[\s\S]*?"""/.exec(bodyOf(block))?.[0] ?? '';
    const comments = commentsIn(above + docstring, this.#lexicon).filter((words) => words.includes(' '));
    return comments.length > 0 ? `${/\b[A-Z]\w*/.exec(headOf(block))?.[0] ?? ''}: ${comments.join(' ')}` : '';
  }

  #add(about: Step[], text: string): void {
    // A prompt has the examples among its tests.
    if (!text || (this.#examples.has(gistOf(text)) && !text.startsWith('>>>'))) return;
    if (about.length === 0) this.general.push(text);
    for (const step of about) this.#notes.set(step, (this.#notes.get(step) ?? new Set<string>()).add(text));
  }
}
