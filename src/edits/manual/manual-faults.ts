import { join } from 'node:path';
import { parse } from 'yaml';
import { languageOf } from '../../code/languages/index.ts';
import { SCRIPT_LIKE, SHELL_LIKE } from '../../code/syntax/lexicon.ts';
import { isTestPath } from '../../project/file-roles.ts';
import type { Project } from '../../project/project.ts';
import { isSecretPath } from '../../project/secrets/paths.ts';
import { isRecord } from '../../system/json.ts';
import { readText } from '../../system/text.ts';
import type { Change } from '../checkpoint/file-state.ts';
import type { Checkpoint } from '../checkpoint/store.ts';
import { type Commission, designDrops } from '../guards/commission.ts';
import { droppedCode } from '../guards/dropped-code.ts';
import { faultsOf } from '../guards/edit-guard.ts';
import { asRewrite, type Fault, type Rewrite, rewritesOf } from '../guards/rewrite.ts';
import { rewrittenTests } from '../guards/rewritten-tests.ts';
import { tampering } from '../guards/test-evasion.ts';
import { gistOf, tokensOf } from '../guards/tokens.ts';
import { steeringOf } from '../protected/content-rules.ts';
import { findProtectedFiles, isTest, type ProtectionSources, SETS_A_CHECK } from '../protected/protected-files.ts';
import { changesSince, isDocument } from './handover.ts';

const SETTINGS = /(?:^|\/)pdca\.ya?ml$/;
const CONFTEST = /(?:^|\/)conftest\.py$/;

/** Only a program is kept from these. They are a person's own, and judge nothing. */
const isPersonal = (path: string) => path.endsWith('.gitignore') || isSecretPath(path);

export interface ManualTerms extends Omit<Commission, 'tests'> {
  project: Project;
  protection: Pick<ProtectionSources, 'commands' | 'subjects'>;
  faultsOfDocuments(edits: Rewrite[]): Promise<Fault[]>;
}

/** What a manual agent has done since its work order that no agent may. A person may add to a design or a test. */
export async function manualFaults(handover: Checkpoint, terms: ManualTerms): Promise<Fault[]> {
  const { project, design, claims } = terms;
  const protectedFiles = findProtectedFiles({ project, ...terms.protection, documents: [], isDocument: () => false });
  const objectionTo = (change: Change) =>
    isPersonal(change.path) ? undefined : protectedFiles.objection(change, { existed: change.before !== undefined });
  const steersChecks = (change: Change) =>
    isTest(change.path) ? objectionTo(change) === SETS_A_CHECK : objectionTo(change) !== undefined;
  const all = changesSince(handover, (change) => isDocument(change) || steersChecks(change));
  const changes = all.filter((change) => !isDocument(change));
  const ofDocuments = await terms.faultsOfDocuments(all.filter(isDocument).map(asRewrite));
  if (changes.length === 0) return ofDocuments;

  const rewrites = rewritesOf(changes);
  const tests = (handover.record.featureFiles ?? []).filter(isTestPath).map((path) => {
    return rewrites.find((each) => each.path === path)?.before ?? readText(join(project.root, path)) ?? '';
  });
  const commission = { design, claims, tests };
  const guarded = changes.filter(objectionTo);
  const oldTests = guarded.filter(({ path, before }) => before && (isTest(path) || CONFTEST.test(path))).map(asRewrite);
  const newTests = rewrites.filter(({ path }) => isTest(path) && !oldTests.some((each) => each.path === path));
  const isRemoved = await removalsIn(rewrites, commission);
  const settings = guarded.filter(steersChecks).flatMap((change) => {
    const rewrite = asRewrite(change);
    const [was, is] = [meaningOf(rewrite, 'before'), meaningOf(rewrite, 'after')];
    return was === is
      ? []
      : [{ path: change.path, reason: `it was changed, and it ${objectionTo(change)}`, detail: is }];
  });
  return [
    ...ofDocuments,
    ...(await rewrittenTests(oldTests, newTests, isRemoved)),
    ...settings,
    ...(await faultsOf(
      rewrites.filter(({ path }) => !isTest(path)),
      commission,
    )),
    ...rewrites.flatMap((rewrite) => tampering(rewrite, project, design) ?? []),
  ];
}

/** Tells the names of the declarations that are gone because the design says so. */
async function removalsIn(rewrites: Rewrite[], commission: Commission): Promise<(name: string) => boolean> {
  const removed = new Set<string>();
  await droppedCode(rewrites, (drop) => {
    if (designDrops(commission, drop)) removed.add(drop.name.split('.').at(-1) ?? '');
    return true;
  });
  return (name) => removed.has(name);
}

/** The same for two versions that judge alike. */
function meaningOf(rewrite: Rewrite, side: 'before' | 'after'): string {
  const { path, before } = rewrite;
  const whole = rewrite[side] ?? '';
  const text = CONFTEST.test(path) ? steeringOf(whole) : whole;
  // Who writes the code judges nothing, and first checks only add to what does.
  if (SETTINGS.test(path)) return settingsWithout(text, before === undefined ? ['agent', 'checks'] : ['agent']);
  return gistOf(tokensOf(text, languageOf(path)?.lexicon ?? (path.endsWith('.json') ? SCRIPT_LIKE : SHELL_LIKE)));
}

function settingsWithout(text: string, keys: string[]): string {
  try {
    const data: unknown = parse(text);
    return JSON.stringify(Object.entries(isRecord(data) ? data : {}).filter(([key]) => !keys.includes(key)));
  } catch {
    return text;
  }
}
