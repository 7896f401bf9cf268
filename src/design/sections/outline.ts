import type { Content, MarkedBlock } from '../markdown/ignore-marks.ts';
import {
  asideUnder,
  type Framing,
  framingOfHeading,
  framingOfItem,
  framingOfParagraph,
  isReplacedBelow,
  laterPhasesIn,
  leadsToRemovals,
  optionsIn,
  type Surroundings,
  writesTests,
} from './framing.ts';
import { namesIn } from './names.ts';
import type { Setting } from './passage.ts';

interface PlacedBlock {
  block: Content;
  setting: Setting;
}

const MAX_END = 300;

/** Follows headings and labels down a document, and tells where each block stands. */
export function placeBlocks(marked: MarkedBlock[], path: string): PlacedBlock[] {
  const blocks = marked.map(({ block }) => block);
  const topics = topicsOf(blocks, path);
  const [options, laterPhases] = [optionsIn(blocks), laterPhasesIn(blocks)];
  const outline = new Outline();
  return marked.map((each, index) => {
    let names: string[] | undefined;
    const placed = outline.place(each, {
      options,
      laterPhases,
      names: () => (names ??= [...topics, ...namesIn(governedBy(blocks, index))]),
    });
    if (givesDetails(blocks[index + 1], each.block)) placed.setting.hasDetails = true;
    if (each.block.kind === 'code' && isReplacedBelow(blocks[index + 1])) placed.setting.aside ??= 'old';
    return placed;
  });
}

function givesDetails(next: Content | undefined, block: Content): boolean {
  const deeper = listDepthOf(next) - listDepthOf(block);
  return deeper > 0 || (deeper === 0 && next?.kind === 'item' && next.continues === true);
}

function listDepthOf(block?: Content): number {
  return block?.kind === 'item' ? (block.depth ?? 1) : 0;
}

/** The design's title and the feature's name: in a design of "Usage billing", a heading "Usage" is no example. */
function topicsOf(blocks: Content[], path: string): string[] {
  const title = blocks.find(({ kind }) => kind === 'heading');
  const feature = /([^/]+?)(?:[./](?:design|plan|tasks|requirements))?\.\w+$/.exec(path)?.[1] ?? '';
  return title?.kind === 'heading' && title.depth === 1 ? [abridged(title.text), feature] : [feature];
}

/** The section of a heading, or the list, table or code block after a label. */
function governedBy(blocks: Content[], index: number): Content[] {
  const depthOf = (block?: Content) => (block?.kind === 'heading' ? (block.depth ?? 1) : Infinity);
  const depth = depthOf(blocks[index]);
  const ends = (block: Content) =>
    depth < Infinity ? depthOf(block) <= depth : block.kind === 'heading' || block.kind === 'paragraph';
  let end = index + 1;
  while (end < blocks.length && !ends(blocks[end] as Content)) end++;
  return blocks.slice(index + 1, end);
}

/** A title or lead-in is looked at again for each block below it, and only its ends tell anything. */
function abridged(text: string): string {
  return text.length > 2 * MAX_END ? `${text.slice(0, MAX_END)} … ${text.slice(-MAX_END)}` : text;
}

class Outline {
  readonly #sections: { depth: number; title: string; framing: Framing }[] = [];
  #label: Framing = {};
  #leadIn = '';
  /** The latest list item at each depth. */
  readonly #items: string[] = [];
  #isInTestStep = false;
  /** The depth of the item that leads up to a list of removals. */
  #removalsAt?: number;

  place({ block, isMarked, isInRange }: MarkedBlock, around: Surroundings): PlacedBlock {
    if (block.kind === 'heading') this.#enter(block.text, block.depth ?? 1, isMarked, around);
    if (block.kind === 'paragraph') this.#label = framingOfParagraph(block.text, this.#label, around);
    if (block.kind === 'item') this.#label = framingOfItem(block, this.#label);
    if (block.kind === 'item' && block.task && block.depth === 1 && !block.continues)
      this.#isInTestStep = writesTests(block);
    const [label, outer] = [this.#label, this.#sections.at(-1)?.framing ?? {}];
    const setting: Setting = {
      line: block.line,
      section: this.#sections.slice(0, block.kind === 'heading' ? -1 : undefined).map(({ title }) => title),
      leadIn: this.#leadIn,
      parent: this.#parentOf(block),
      file: label.file ?? outer.file,
      removed: label.removed ?? outer.removed,
      aside: isMarked || isInRange ? 'ignored' : asideUnder(label, outer),
    };
    if (block.kind !== 'item' && this.#isInTestStep && !setting.file) setting.aside ??= 'tests';
    this.#markRemoval(block, setting, around);
    if (block.kind === 'paragraph') this.#leadIn = abridged(block.text);
    if (block.kind === 'code' || block.kind === 'table') {
      this.#label = { file: label.removed || label.aside ? undefined : label.file, isOfTask: label.isOfTask };
      this.#leadIn = '';
    }
    return { block, setting };
  }

  #parentOf(block: Content): string | undefined {
    const depth = listDepthOf(block);
    if (block.kind === 'item' && !block.continues) this.#items[depth] = abridged(block.text);
    return this.#items[depth - 1];
  }

  #markRemoval(block: Content, setting: Setting, around: Surroundings): void {
    const depth = listDepthOf(block);
    const below = depth - (this.#removalsAt ?? Infinity);
    if (below <= 0) this.#removalsAt = block.kind === 'item' && leadsToRemovals(block, around) ? depth : undefined;
    if (below === 1) setting.removed = true;
  }

  #enter(title: string, depth: number, isMarked: boolean, around: Surroundings): void {
    while ((this.#sections.at(-1)?.depth ?? 0) >= depth) this.#sections.pop();
    const framing = framingOfHeading(title, this.#sections.at(-1)?.framing ?? {}, around);
    this.#sections.push({ depth, title: abridged(title), framing: isMarked ? { aside: 'ignored' } : framing });
    this.#label = {};
    this.#isInTestStep = false;
    this.#leadIn = '';
  }
}
