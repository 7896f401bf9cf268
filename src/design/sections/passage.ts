import type { Reason } from '../left-out.ts';
import type { CodeBlock, TableBlock, TextBlock } from '../markdown/block.ts';

/** Where a passage stands, and what the text around it says about it. */
export interface Setting {
  /** From 1. For a code block, the line of its first line of code. */
  line: number;
  /** The headings above it, outermost first, as written. A heading's own text is not among them. */
  section: string[];
  /** The paragraph that leads up to it in the same section, or ''. */
  leadIn: string;
  /** For a sub-item, the item that holds it. */
  parent?: string;
  /** Sub-items or a further paragraph of the same item follow it, or after a paragraph a list. */
  hasDetails?: boolean;
  /** The file that a heading, label or comment puts it in, as the design spells it. */
  file?: string;
  /** The design says that what it shows goes away. */
  removed?: boolean;
  /** Its role, when that is not to say what the code will have: old code, a rejected option, tests, usage. */
  aside?: Reason;
}

/** A block of a document in its setting. A code block that shows several files is a passage for each. */
export type Passage = Setting & (TextBlock | TableBlock | CodeBlock);
export type TextPassage = Setting & TextBlock;
export type TablePassage = Setting & TableBlock;
export type CodePassage = Setting & CodeBlock;
