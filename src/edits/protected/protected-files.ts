import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import picomatch from 'picomatch';
import { commandLine } from '../../checks/command-line.ts';
import { languageOf } from '../../code/languages/index.ts';
import { listFiles } from '../../project/file-list.ts';
import { isTestPath, namesTest } from '../../project/file-roles.ts';
import { isInside, projectPath } from '../../project/paths.ts';
import type { Project } from '../../project/project.ts';
import { isSecretPath, namesOf } from '../../project/secrets/paths.ts';
import { settingsFilesOf } from '../../project/settings.ts';
import { diskTree } from '../../project/tree.ts';
import { decodeText } from '../../system/text.ts';
import { type Change, type FileState, isLink, readState } from '../checkpoint/file-state.ts';
import { reachOfChecks } from './check-commands.ts';
import { definesSteps, dropsInlineTest, ignoreObjection, isPlainModule, isWorkflow } from './content-rules.ts';
import { changedSetting, isManifest } from './manifests.ts';
import { runnerSettingsFor } from './runner-settings.ts';

const SETTINGS = /(?:^|\/)(?:pdca\.ya?ml|bkit\.config\.json|\.env\.claw)$/;
const STATE = /^\.pdca\/|^\.bkit\/|^docs\/(?:\.pdca-status\.json|archive\/)/;
export const DOCUMENT_FOLDER = /^(?:docs\/0[12]-(?:plan|design)|\.kiro\/specs|openspec|\.specify|specs\/\d{3}-[^/]+)\//;
const CI_JOB = /^\.github\/workflows\/[^/]+$|^\.gitlab-ci\.yml$/;
const SNAPSHOT = /\.(?:snap|golden|ambr|approved\.\w+|snapshot)$|(?:^|\/)(?:__fixtures__|fixtures|[^/]+-snapshots)\//;
/** What a build or a test run writes, though it looks like a test or lies among them. */
const RUN_OUTPUT = /\.(?:log|tmp|pyc|db|sqlite3?)$|^(?:dist|build|out|target|coverage)\//;
const BUILD_OUTPUT = /(?:^|\/)(?:dist|build|out|lib|target|bin|obj|coverage|te?mp|\.[^/]+)\//;

export const SETS_A_CHECK = 'holds settings of a check';

export interface ProtectionSources {
  project: Project;
  /** Project paths of the plans, designs and templates that exist. */
  documents: readonly string[];
  /** Whether a new file at this path would be taken for a plan or a design. */
  isDocument(path: string): boolean;
  /** The checks' commands, beyond those in the project's settings. */
  commands?: readonly string[];
  /** Files that the design asks for, often only the ends of their paths. A check may run one, and it stays open. */
  subjects?: readonly string[];
  /** Tests that the agent itself added earlier in this command. */
  ownTests?: readonly string[];
}

/** What an agent is judged by, and so may not change. A reason follows the path in a sentence: "is an existing test". */
export interface ProtectedFiles {
  /** Why no edit of this path is allowed, if none is. */
  refusal(path: string, exists: boolean): string | undefined;
  /** Why this edit is not allowed, if it is not. `existed` is for a change that was made before these were found. */
  objection(change: Change, known?: { existed: boolean }): string | undefined;
  /** Whether some change to this path could meet an objection. */
  isWatched(path: string): boolean;
}

const folded = (path: string) => namesOf(path).join('/');
const textOf = (state: FileState | undefined) => (state ? decodeText(state.bytes) : '');

export function findProtectedFiles(sources: ProtectionSources): ProtectedFiles {
  const { root, settings } = sources.project;
  const files = listFiles(root);
  const commands = [
    ...settings.checks.flatMap((check) => [commandLine(check), commandLine(check, check.only)]),
    ...(sources.commands ?? []),
  ];
  const { words, files: scripts } = reachOfChecks(root, commands);
  const isRunnerSetting = runnerSettingsFor(words);
  const isSubject = (path: string) => sources.subjects?.some((end) => `/${path}`.endsWith(`/${posix.normalize(end)}`));
  const misnamed = new Set(
    files.filter((path) => isSubject(path) && !scripts.has(path) && isOnlyNamedLikeTest(root, path)),
  );
  const documents = withLinkTargets(root, sources.documents);
  const ownSettings = withLinkTargets(root, [
    'pdca.yaml',
    ...settingsFilesOf(diskTree(root)),
    settings.workflow,
    ...Object.values(settings.templates),
  ]);
  const checkScripts = withLinkTargets(
    root,
    [...scripts].filter((path) => !isSubject(path)),
  );
  const linked = withLinkTargets(
    root,
    files.filter((path) => (isTest(path) || isRunnerSetting(folded(path), true)) && isLinkAt(join(root, path))),
  );
  const reports = settings.checks.flatMap(({ junit, cwd = '.' }) => (junit ? reportGlob(posix.join(cwd, junit)) : []));
  const isEditable = editableBy([...settings.editable, ...reports], sources.ownTests ?? []);
  const original = new Set(files);

  /** What `editable` can never open. */
  function fixedRefusal(path: string): string | undefined {
    const key = folded(path);
    if (SETTINGS.test(key) || ownSettings.has(key)) return "holds pdca's settings";
    if (documents.has(key) || DOCUMENT_FOLDER.test(key) || sources.isDocument(path)) return 'is a plan or design';
    return STATE.test(key) ? "holds pdca's state" : undefined;
  }

  function refusal(path: string, exists: boolean): string | undefined {
    const key = folded(path);
    const fixed = fixedRefusal(path);
    if (fixed || isEditable(path)) return fixed;
    if (isRunnerSetting(key, exists)) return SETS_A_CHECK;
    if (exists && isSecretPath(path)) return 'may hold secrets';
    if ((isTest(path) && !misnamed.has(path)) || linked.has(key))
      return exists ? 'is an existing test, or serves one' : undefined;
    return checkScripts.has(key) && !isManifest(posix.basename(key)) ? 'is part of a check' : undefined;
  }

  function contentObjection({ path, before, after }: Change): string | undefined {
    const name = folded(posix.basename(path));
    if (/\.ya?ml$/.test(name) && isWorkflow(textOf(before))) return 'is a workflow';
    if (isEditable(path)) return undefined;
    if (name === '.gitignore') return ignoreObjection(path, textOf(before), textOf(after), { root, files });
    if (CI_JOB.test(path) && /\bpdca\b/.test(textOf(before))) return 'runs the gate in CI';
    if (languageOf(path) && original.has(path) && definesSteps(textOf(before))) return 'defines the steps of a test';
    if (name.endsWith('.rs') && dropsInlineTest(textOf(before), textOf(after))) return 'has an existing test changed';
    const setting = isManifest(name) && changedSetting(name, textOf(before), textOf(after), words);
    return setting ? `has its ${setting} changed, which steers a check` : undefined;
  }

  /** Most of what git ignores is output, such as compiled tests, which every build writes anew. */
  function ignoredRefusal(path: string, exists: boolean): string | undefined {
    const key = folded(path);
    const isSourceTest = isTestPath(posix.basename(path)) && languageOf(path) !== undefined;
    const isOwn = isSourceTest || checkScripts.has(key) || isSecretPath(path);
    const steers = isRunnerSetting(key, exists) || (exists && isOwn);
    return steers && !BUILD_OUTPUT.test(path) ? refusal(path, exists) : fixedRefusal(path);
  }

  function objection(change: Change, known?: { existed: boolean }): string | undefined {
    const { path, before, ignored } = change;
    if (ignored) return ignoredRefusal(path, Boolean(before));
    // A file that an earlier run of the checks made, such as a new test's snapshot, is no existing test.
    const existed = known?.existed ?? (Boolean(before) && (original.has(path) || isInOtherPackage(path)));
    return refusal(path, existed) ?? linkObjection(root, change) ?? contentObjection(change);
  }

  const isWatched = (path: string) =>
    refusal(path, true) !== undefined || isManifest(folded(posix.basename(path))) || /\.ya?ml$|\.gitignore$/.test(path);

  return { refusal, objection, isWatched };
}

const isInOtherPackage = (path: string) => path.startsWith('../');
export const isTest = (path: string) => (isTestPath(path) || SNAPSHOT.test(path)) && !RUN_OUTPUT.test(path);

/** `src/ab-test.ts` is named like a test, so its text decides. */
function isOnlyNamedLikeTest(root: string, path: string): boolean {
  return isTestPath(path) && !namesTest(path) && isPlainModule(textOf(readState(root, path)));
}

const isLinkAt = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();

const reportGlob = (junit: string) => (junit.endsWith('.xml') ? junit : posix.join(junit, '**/*.xml'));

function editableBy(globs: readonly string[], ownTests: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap((typed) => {
    const glob = typed.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, '');
    return glob ? [glob.normalize(), `${glob.normalize()}/**`] : [];
  });
  const matches = picomatch(patterns, { dot: true });
  return (path) => ownTests.includes(path) || matches(path.normalize());
}

/** The folded paths, and those of the files that they lead to: an edit there would change them just as well. */
function withLinkTargets(root: string, paths: readonly (string | undefined)[]): Set<string> {
  const named = paths.flatMap((path) => (path === undefined ? [] : [join(root, path.replaceAll('\\', '/'))]));
  const targets = named.filter((path) => existsSync(path)).map((path) => realpathSync.native(path));
  return new Set([...named, ...targets].map((path) => folded(projectPath(root, path))));
}

function linkObjection(root: string, { path, after }: Change): string | undefined {
  if (!after || !isLink(after.mode)) return undefined;
  const target = resolve(dirname(join(root, path)), after.bytes.toString());
  const isOpen = isInside(root, target) && !isSecretPath(projectPath(root, target));
  return isOpen ? undefined : 'is a link to a secret or out of the project';
}
