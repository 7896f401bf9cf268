import type { Data } from '../code/data.ts';
import type { Declaration } from '../code/facts.ts';
import type { Claimed } from './claimed.ts';
import type { BodyClaim } from './claims/bodies/claim.ts';
import type { ExampleClaim } from './claims/examples/claim.ts';
import type { UseClaim } from './claims/uses/claim.ts';
import type { WiringClaim } from './claims/wiring/claim.ts';
import type { Candidate } from './left-out.ts';

export interface FileClaim extends Claimed {
  kind: 'file';
  /** The list of tasks, if it is ticked off and the design declares nothing. */
  finishedIn?: string;
}

export interface DeclarationClaim extends Claimed {
  kind: Declaration['kind'];
  /** The id of the language that it is written in, when the design tells. */
  language?: string;
  /** The name of its language, when that is one that pdca cannot read. */
  unread?: string;
  /** A sentence makes it, so it may be about code in another file than the one at hand, or in a library. */
  isProse?: boolean;
  /** A sentence gives it as the new form of a signature that the design may also show as it was. */
  isRevision?: boolean;
  /** A sentence or a task gives nothing but its name. */
  isBareName?: boolean;
  /** Its file comes from a label further up, which may not hold so far. */
  isFileCarried?: boolean;
  /** The package or namespace that its snippet declares. */
  namespace?: string;
  /** The file whose shape a type gives, as under `// shelves/index.json`. */
  dataFile?: string;
  declaration: Declaration;
  /** The declaration as the design writes it, with the comment above it. */
  source: string;
  /** Another reading, which stands where the code has nothing under this one. */
  otherwise?: Pick<DeclarationClaim, 'kind' | 'name' | 'declaration'>;
}

export interface RequirementClaim extends Claimed {
  kind: 'requirement';
  /** All that it says. */
  text: string;
  /** The id that the document gives it, which a test may carry: `FR-03`, `Requirement 1.2`, `Property 4`, `AC 2`. */
  ownId?: string;
  /** What a test may be called after: its heading, or else its first sentence. */
  title: string;
  /** The claim id of the requirement that this criterion or scenario belongs to. */
  parent?: string;
  /** The claim ids of the requirements that this property validates. */
  validates?: string[];
}

/** A module passes on what another offers. */
export interface ExportClaim extends Claimed {
  kind: 'export';
  file: string;
  /** The other module, as written. */
  from: string;
  /** Empty for all that it offers. */
  names: string[];
}

/** One top-level key of a configuration file, with all that the design shows below it. */
export interface SettingClaim extends Claimed {
  kind: 'setting';
  file: string;
  key: string;
  value: Data;
}

export interface TestClaim extends Claimed {
  kind: 'test';
  /** A test file or class, a case by its name or in words, or a plan of tests that names no file. */
  form: 'file' | 'name' | 'words' | 'plan';
}

/** A file or a declaration that exists is to become another. */
export interface ChangeClaim extends Claimed {
  kind: 'change';
  /** The sentence or row that says so. */
  text: string;
  /** Absent when it is about all of `file`. */
  subject?: DeclarationClaim;
}

/** A flag, command, message, key or path that a requirement or a task spells out. */
export interface LiteralClaim extends Claimed {
  kind: 'literal';
  form: 'flag' | 'command' | 'message' | 'key' | 'path';
  /** The part that code must spell: `cart list` of `shop cart list <id>`. */
  value: string;
  /** The line that says so. */
  text: string;
}

/** What the design asks and no rule checks: one sentence, list item, table row, diagram or piece of code. */
export interface StatementClaim extends Claimed {
  kind: 'statement';
  form: 'prose' | 'row' | 'diagram' | 'code';
  text: string;
}

export type Claim =
  | FileClaim
  | DeclarationClaim
  | BodyClaim
  | UseClaim
  | ExportClaim
  | SettingClaim
  | TestClaim
  | ChangeClaim
  | LiteralClaim
  | RequirementClaim
  | ExampleClaim
  | StatementClaim
  | WiringClaim;

/** A claim as one passage makes it, before its repetitions are merged and it gets an id. */
export type FileDraft = Candidate<Omit<FileClaim, 'id'>>;
export type DeclarationDraft = Candidate<Omit<DeclarationClaim, 'id'>> & { from: 'code' | 'text' };
export type Draft = FileDraft | DeclarationDraft;

export function isDeclarationClaim(claim: Claim): claim is DeclarationClaim {
  return 'declaration' in claim;
}
