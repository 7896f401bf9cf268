// What passes between pdca and a runner, as JSON. The runner evaluates and describes, and pdca compares.

import type { Entries, Expression, Items, Scalar } from '../../design/claims/examples/expression.ts';

export const FAMILIES = ['javascript', 'python'] as const;
export type Family = (typeof FAMILIES)[number];

export interface OwnName {
  type: 'own';
  file: string;
  name: string;
  isDefault?: boolean;
}

/** A builtin is given by its dotted path in each language that has it. */
export type Root = OwnName | { type: 'variable'; name: string } | ({ type: 'builtin' } & { [Each in Family]?: string });
export type Program = Expression<Root>;

export interface Step {
  id: number;
  program: Program;
  binds?: string;
  /** The result that the example gives. A step with neither this nor `isChecked` only prepares. */
  wanted?: Program;
  isChecked?: boolean;
}

export interface Job {
  root: string;
  /** The package that the code is in, as a project path. */
  folder: string;
  /** The project's files, for the imports that only a build would resolve. */
  paths: readonly string[];
  /** The file that takes a line of JSON for each `Report`. */
  reports: string;
  secretPaths: { folders: string[]; files: string[]; places: string; template: string; backup: string };
  maxOutput: number;
  /** Each session gets the project's modules as they are when just loaded. */
  isFresh: boolean;
  sessions: Step[][];
}

export interface ObjectValue {
  type: 'object';
  class: string;
  entries: [Value, Value][];
  /** How it shows itself, the most telling first. */
  texts: string[];
}

/** A lazy list is an iterator, a range or a view, given by its items. */
type Collection = Items<Value> & { isLazy?: boolean };

/** An `ellipsis` stands for what was too deep or too long to describe. */
export type Value = Scalar | Collection | Entries<Value> | ObjectValue;

export type Forbidden = 'write' | 'secret' | 'spawn' | 'connect' | 'native';

export type Stop =
  { code: Forbidden | 'load' | 'unavailable'; detail: string } | { code: 'time' | 'exit' | 'output' | 'skipped' };

export type Outcome = (
  | {
      kind: 'returned';
      value: Value;
      /** What a prompt would show, and what `print` would. */
      shown?: string;
      asText?: string;
      isTruthy?: boolean;
      wanted?: Value;
      /** By the language's own equality. */
      isEqual?: boolean;
    }
  /** `classes` has the error's class and each base. */
  | { kind: 'threw'; classes: string[]; message: string }
  | { kind: 'stopped'; stop: Stop }
) & {
  printed?: string;
  /** The environment variables that it asked for in vain. */
  unset?: string[];
  /** The runner had to make an instance up, or the module went on without a secret file. */
  isUnsure?: boolean;
};

export type Report = { loading: string } | { loaded: string } | { id: number; outcome: Outcome };
