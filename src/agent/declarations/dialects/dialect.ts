import type { ConstantDeclaration, Declaration, Facts, FieldDeclaration, Import } from '../../../code/facts.ts';
import type { Resolver } from '../../../code/graph/imports/target.ts';

/** A function's signature as the design writes it, cut around its name. */
export interface Signature {
  /** What stands before the name: modifiers, a keyword, a result type. */
  before: string;
  name: string;
  generics: string;
  /** Without the parentheses. */
  parameters: string;
  /** What follows them, up to the body. */
  after: string;
  result?: string;
  owner?: string;
}

/** What a dialect may look at to write as the project does. */
export interface Habits {
  paths: string[];
  read(path: string): string | undefined;
  resolveImport: Resolver;
  /** What the feature's tests import. */
  testImports: (Import & { file: string })[];
}

/** A file as it stands, or as it would after an edit. */
export interface Text {
  path: string;
  text: string;
  facts: Facts;
}

/** How to write one language, where `Language` knows how to read it. What is left out, the model writes. */
export interface Dialect {
  indent: string;
  /** What follows a head, and the line that ends its body. */
  open: string;
  close: string;
  /** Between two declarations at the top of a file. */
  spacing?: string;
  /** Makes a piece of code readable without its file. */
  prelude?: string;
  /** Every function belongs to a type, by default the one that the file is named for. */
  needsOwner?: boolean;
  /** Parameters need types, though they parse without. */
  needsTypes?: boolean;
  /** A statement that fails with this message. */
  unwritten(message: string): string;
  /** The body of a type with no members. */
  emptyBody?: string;
  constructorName?: string;
  /** A function's head, without `open`. */
  head(signature: Signature): string;
  /** What stands before a method that is not called on an object. */
  accessMarks?: Record<'getter' | 'static' | 'class', string>;
  /** The head of a type that can hold fields and methods. */
  typeHead?(name: string, base?: string): string;
  /** The head of a type that only holds fields, where that differs. */
  recordHead?(name: string): string;
  /** The head of the block that holds a type's methods, where that is not the type; null where they stand alone. */
  methodsHead?: ((owner: string) => string) | null;
  field?(field: FieldDeclaration): string;
  constant?(constant: ConstantDeclaration): string;
  /** What a new file starts with. */
  preamble?(path: string, habits: Habits): string;
  /** The import, in this file's manner, that gives a name of the standard library. */
  standardImport?(name: string, file: Text, habits: Habits): string | undefined;
  /** Whether a module that a model imports comes with the language. */
  isStandard?(module: string): boolean;
  /** Whether code can use a name without importing it. */
  isBuiltIn?(name: string): boolean;
  /** A model's import of one name, put in this file's manner. */
  restate?(module: string, name: Import['names'][number], file: Text, habits: Habits): string;
  /** The import of a declaration in another of the project's files, where one is needed. */
  projectImport?(declaration: Declaration, from: string, file: Text, habits: Habits): string | undefined;
  /** The import of that one of these files which the code uses as a whole module of this name. */
  moduleImport?(name: string, files: string[], file: Text, habits: Habits): string | undefined;
  /** The text of a barrel that imports a name with this line, once it offers the name too. */
  offer?(name: string, line: string, barrel: Text): string;
  /** Where a module would be written that the project lacks and that its name does not tell from a library. */
  newModule?(module: string, habits: Habits): string | undefined;
  /** The file's text with this declaration open to other files. */
  publish?(declaration: Declaration, file: Text, habits: Habits): string;
  /** A model's text for this file, without the imports and exports that are in another manner than the file's. */
  conform?(text: string, file: Text, habits: Habits): string;
  /** The text of a file that has lost this declaration, without its export too. */
  retract?(declaration: Declaration, text: string): string;
  /** Mends what the language demands around a function that a model wrote. */
  polish?(declaration: Declaration, file: Text): string;
}

/** Looks a name up in a table from each module to its names, which spaces separate. */
export function moduleWith(name: string, table: Record<string, string>): string | undefined {
  return Object.keys(table).find((module) => table[module]?.split(' ').includes(name));
}

/** For languages whose signatures only the design can spell, as they need types. */
export function asWritten({ before, name, generics, parameters, after }: Signature): string {
  return `${before}${name}${generics}(${parameters})${after}`;
}
