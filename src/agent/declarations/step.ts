import type { Declaration } from '../../code/facts.ts';
import type { Claim } from '../../design/claim.ts';

/** Where a declaration belongs. */
export interface Target {
  kind: Declaration['kind'] | 'route' | 'file';
  name: string;
  owner?: string;
}

/** One thing that the agent may have to write. */
export interface Step extends Target {
  /** As people say it: `Cart.add`, `GET /items`. */
  title: string;
  file: string;
  /** In the design. */
  line: number;
  /** Undefined for what the design implies and does not claim, such as a constructor. */
  claim?: Claim;
  isConstructor?: boolean;
  /** What the tests call it, where they import it under another name. */
  alias?: string;
  /** The file that only gathers others, and from which the tests take it. */
  barrel?: string;
  /** How the tests reach a method, where that is not by a call on an object. */
  access?: 'getter' | 'static' | 'class';
  /** The class that a new one inherits from, where the design says so in words. */
  base?: string;
  /** The design gives no parameters, and the tests pass no arguments. */
  takesNothing?: boolean;
  /** By parameter, the value that the design's words give it when it is left out. */
  defaults?: Map<string, string>;
}

/** What a reply or the design gives for a step. */
export interface Piece {
  code: string;
  /** Further declarations that the code needs. */
  helpers?: (Target & { code: string })[];
  /** From each imported name to its line. */
  imports?: Map<string, string>;
}

/** The word by which code that uses it would name it. */
export function callName(step: Step): string {
  return step.isConstructor ? (step.owner ?? step.name) : step.name;
}
