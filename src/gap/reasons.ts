// Every word that a rule says about a claim. A rule gives a code and its data, and nothing reads the words back.

import type { Stub } from '../code/facts.ts';
import { MAX_SOURCE_MEGABYTES, type Skipped } from '../code/skipped.ts';
import { describeStub } from '../code/stub.ts';
import { HOLLOW_WORDS, type Hollow } from '../code/tests/test-file.ts';
import { counted, listed } from '../system/words.ts';
import { BODY_REASONS } from './rules/bodies/reasons.ts';
import { USE_REASONS } from './rules/uses/reasons.ts';
import { WIRING_HINTS, WIRING_REASONS } from './rules/wiring/reasons.ts';

interface Difference {
  actual: string;
  wanted: string;
}

interface Names {
  names: string[];
}

/** Words that follow the name of a file that was not read. */
export const SKIPPED: Record<Skipped, string> = {
  'too-large': `is larger than ${MAX_SOURCE_MEGABYTES} MB, the limit for a source file`,
  'too-broken': 'has too many syntax errors to be parsed',
  generated: 'says that a tool generated it',
};

const REASONS = {
  ...WIRING_REASONS,
  ...BODY_REASONS,
  ...USE_REASONS,

  // Any kind
  'no-rule': () => 'no rule checks it',
  'unread-language': ({ language }: { language: string }) => `pdca cannot read ${language}`,
  tentative: () => 'nothing has this name, and it may not need to',
  'in-passing': () => 'the design only names it in passing, and nothing like it is in the project',
  removed: () => 'removed',
  'maybe-meant': ({ file }: { file: string }) => `the design gives no whole path, and may mean ${file}`,

  // Files
  'no-file': () => 'there is no such file',
  'no-submodule': ({ folder }: { folder: string }) => `its submodule, ${folder}, is not checked out`,
  'file-ignored': () => 'git ignores its path',
  'empty-file': () => 'it holds no code',
  'maybe-not-removed': ({ file }: { file: string }) => `the design gives no folder, so ${file} may be another file`,
  'file-not-removed': () => 'the design removes it, but it is still there',
  'found-elsewhere': ({ file }: { file: string }) => `found as ${file}`,

  // Declarations that were not found
  'not-declared': ({ file }: { file?: string }) => `it is not declared${inFile(file)}`,
  'ticked-not-declared': () => 'its task is ticked, but it is not declared',
  'file-missing': ({ file }: { file: string }) => `its file ${file} does not exist`,
  'file-skipped': ({ file, why }: { file: string; why: Skipped }) => `${file} ${SKIPPED[why]}`,
  'owner-missing': ({ owner, file }: { owner: string; file?: string }) => `\`${owner}\` is not declared${inFile(file)}`,
  'no-member': ({ owner, noun }: { owner: string; noun: string }) => `\`${owner}\` has no such ${noun}`,
  'computed-members': ({ owner }: { owner: string }) => `the members of \`${owner}\` are computed`,
  'unknown-base': ({ owner }: { owner: string }) => `\`${owner}\` may inherit it from a base that cannot be found`,
  'member-of-namesake': ({ owner, place }: { owner: string; place: string }) =>
    `the \`${owner}\` of another language has it, at ${place}`,
  untyped: ({ file }: { file: string }) => `the project has no TypeScript to declare it in, and ${file} has its keys`,
  'unnamed-shape': ({ file }: { file: string }) => `${file} uses all of its keys, with no type for them`,
  'shape-of-data': ({ file }: { file: string }) => `it describes ${file}, so the code need not declare it`,
  'free-function': ({ place }: { place: string }) => `the function at ${place} may stand for this method`,
  'inline-member': ({ file }: { file: string }) => `${file} has it in an object that has no name`,
  'in-tests': ({ file }: { file: string }) => `it is test code, in ${file}`,
  'other-form': ({ place }: { place: string }) => `${place} may have it in another form`,
  'from-library': () => 'the code takes it from a library',

  // Declarations that were found
  'not-removed': () => 'the design removes it, but it is still declared',
  stub: ({ stub }: { stub: Stub }) => describeStub(stub),
  'replaced-at-start': () => 'the application replaces it at start-up',
  'alias-of-stub': ({ value }: { value: string }) => `it is only \`${value}\``,
  'calls-stub': ({ callee }: { callee: string }) => `it only calls \`${callee}\`, which is a stub`,
  'alias-of-missing': ({ name, ...source }: BrokenImport) => `it stands for \`${name}\`, ${brokenSource(source)}`,
  'uses-missing': ({ name, ...source }: BrokenImport) => `it uses \`${name}\`, ${brokenSource(source)}`,
  'no-body': () => 'it is declared, but has no body',
  'no-implementation': () => 'only its signature is declared, and nothing implements it',
  'not-implemented-by': ({ type }: { type: string }) => `\`${type}\` does not implement it`,

  // Signatures and values
  'other-value': (difference: Difference) => `its value is ${contrasted(difference)}`,
  'other-type': (difference: Difference) => `its type is ${contrasted(difference)}`,
  'other-result': (difference: Difference) => `it returns ${contrasted(difference)}`,
  'no-result': ({ wanted }: { wanted: string }) => `it returns nothing where the design has ${quoted(wanted)}`,
  'other-parameter-type': ({ name, ...difference }: Difference & { name: string }) =>
    `its parameter \`${name}\` is ${contrasted(difference)}`,
  'missing-parameters': ({ actual, wanted, names }: { actual: number; wanted: number; names: string[] }) =>
    `it takes ${counted(actual, 'parameter')} where the design has ${wanted}${whichAreMissing(names)}`,
  'other-order': (difference: Difference) => `its parameters come as ${contrasted(difference)}`,
  'other-parameter-default': ({ name, ...difference }: Difference & { name: string }) =>
    `the default of \`${name}\` is ${contrasted(difference)}`,
  'no-parameter-default': ({ name, wanted }: { name: string; wanted: string }) =>
    `\`${name}\` has no default where the design has ${quoted(wanted)}`,
  'missing-keys': ({ names }: Names) => `it does not take ${allOf(names)}`,
  'not-async': () => 'the design has it async, and it is not',
  async: ({ wanted }: { wanted: string }) => `it is async where the design returns ${quoted(wanted)} at once`,
  'optional-field': () => 'it is optional where the design requires it',
  'no-annotation': ({ names }: Names) => `it is not marked ${allOf(names)}`,
  'not-exported': () => 'the design makes it public, and it is not',
  'no-base': ({ base }: { base: string }) => `it does not extend or implement \`${base}\``,
  'value-of-namesake': ({ file }: { file: string }) =>
    `it has another value in ${file}, which the design does not name`,
  'value-computed': () => 'its value is computed',

  // Data and configuration
  lacks: ({ names }: Names) => `it lacks ${allOf(names)}`,
  'other-entry': ({ key, ...difference }: Difference & { key: string }) =>
    `${quoted(key)} is ${contrasted(difference)}`,
  'no-config': () => 'its file is not in the project, or cannot be parsed',
  'setting-unsure': ({ file }: { file: string }) => `${file} has it in other words or at another place, if at all`,

  // Exports
  'not-passed-on': ({ names }: Names) => `the file does not export ${allOf(names)}`,
  'export-unknown': () => 'whether the file exports it cannot be told',

  // Planned tests
  'no-test-file': () => 'there is no such test',
  'test-ignored': () => 'git ignores its path',
  'no-test-case': ({ file }: { file: string }) => `${file} has no such test`,
  untested: () => 'no test names any of the designed code',
  'tested-elsewhere': ({ file }: { file: string }) => `${file} may hold these tests`,
  'test-unmatched': () => 'no test is clearly this one',
  'planned-test-skipped': () => 'the test is skipped',
  'planned-test-hollow': ({ hollow }: { hollow: Hollow }) => `the test ${HOLLOW_WORDS[hollow]}`,

  // Examples
  'not-run': () => 'not run: examples need a pdca.yaml, and do not run under --no-checks',

  // Changes
  'nothing-to-compare': () => 'what is to change was not found in one file',
  'no-start': () => 'it is to change, and neither git nor `pdca do` tells how it was before',
  unchanged: ({ since }: { since: string }) => `the design changes it, but it is as it was at ${since}`,
  changed: ({ since }: { since: string }) => `it differs from how it was at ${since}`,

  // Literals
  'no-literal': () => 'no code outside the tests has it, in any spelling',
  'literal-unseen': () => 'no code spells it out, but it may be put together',
  'literal-outnumbered': () => 'code has it, but lacks most of what else the change spells out',
  'literal-early': () => 'code has it, but tasks are open, so it may be an older one',
  'literal-old': ({ since }: { since: string }) =>
    `code had it at ${since} already, so it shows nothing of this change`,

  // Requirements
  'no-id': () => 'no test that is named after it ran',
  'no-test': ({ id }: { id: string }) => `no test with ${id} in its name ran`,
};

/** The nearest thing that was found. */
const HINTS = {
  ...WIRING_HINTS,
  'similar-name': ({ name, place }: { name: string; place?: string }) =>
    `did you mean \`${name}\`${place ? ` at ${place}` : ''}?`,
  'same-file-name': ({ file }: { file: string }) => `a file of that name is at ${file}`,
  'other-owner': ({ name, place }: { name: string; place: string }) => `there is \`${name}\` at ${place}`,
  'other-file': ({ place }: { place: string }) => `declared in another file, ${place}`,
  'other-kind': ({ kind, place }: { kind: string; place: string }) => `a ${kind} of that name is at ${place}`,
  local: ({ place }: { place: string }) => `a local one is at ${place}`,
  see: ({ place }: { place: string }) => `see ${place}`,
};

type Wording = Record<string, (data: never) => string>;
type Coded<Table extends Wording> = {
  [Code in keyof Table]: { code: Code } & (Table[Code] extends (data: infer Data) => string ? Data : never);
}[keyof Table];

/** Why a claim has its status. `within` names the implementation that it is about, if not the claimed declaration. */
export type Reason = Coded<typeof REASONS> & { within?: string };
export type Hint = Coded<typeof HINTS>;

export function describeReason(reason: Reason): string {
  const words = REASONS[reason.code](reason as never);
  return reason.within ? `in \`${reason.within}\`, ${words}` : words;
}

export function describeHint(hint: Hint): string {
  return HINTS[hint.code](hint as never);
}

export function shortened(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 1)}…` : text;
}

interface BrokenImport {
  name: string;
  from: string;
  module?: string;
}

function brokenSource({ from, module }: Omit<BrokenImport, 'name'>): string {
  return module ? `which ${module} does not declare` : `but \`${from}\`, which it is imported from, does not exist`;
}

function inFile(file: string | undefined): string {
  return file ? ` in ${file}` : '';
}

function quoted(code: string): string {
  return `\`${shortened(code.replace(/\s+/g, ' '), 60)}\``;
}

function allOf(names: string[]): string {
  return listed(names.map(quoted));
}

function contrasted({ actual, wanted }: Difference): string {
  return `${quoted(actual)} where the design has ${quoted(wanted)}`;
}

function whichAreMissing(names: string[]): string {
  if (names.length === 0) return '';
  return `: ${names.map((name) => `\`${name}\``).join(', ')} ${names.length > 1 ? 'are' : 'is'} missing`;
}
