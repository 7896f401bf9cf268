/** What every kind of claim has. */
export interface Claimed {
  /** The same for the same claim in any version of the design, wherever it moves in the text. */
  id: string;
  /** As people say it: `src/auth.ts`, `AuthService.login`, `POST /api/login`, `users.email`, `FR-03`. */
  name: string;
  /** From 1. */
  line: number;
  /** Its last line, when it has several. */
  endLine?: number;
  /** The project path of the document that makes it, when that is not the design: a plan or a task list. */
  document?: string;
  /** The headings above it, outermost first. */
  section: string[];
  /** The file that the design puts it in, as the design spells it. Often only the end of the path. */
  file?: string;
  /** A shorter path that stands here, where `file` is taken from another passage. */
  speltAs?: string;
  /** The design says that it goes away. */
  removed?: boolean;
  /** Made by a task, which only says that something of this name exists. */
  task?: 'open' | 'ticked';
  /** The design may not mean code of this name, so where there is none it is unverified. */
  isTentative?: boolean;
  /** The design only names it in passing, and nowhere lists it or says that it is made. */
  isInPassing?: boolean;
}
