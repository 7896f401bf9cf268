// Whether a declaration that is not in the claim's own file is still the one that the design means.

import type { Import } from '../../code/facts.ts';
import { type Fact, familyOfFile, includesFact } from '../../code/graph/fact.ts';
import { folderOf } from '../../code/graph/files.ts';
import { lastOf, namespaceOf } from '../../code/graph/imports/namespaces.ts';
import { factsOf } from '../../code/graph/meaning.ts';
import type { DeclarationClaim } from '../../design/claim.ts';
import { isDistinctive } from '../layout.ts';
import type { Survey } from '../survey.ts';

/** In these, a file sees its neighbours' declarations without an import. */
const SHARED_FOLDER = new Set(['go', 'jvm', 'csharp', 'swift', 'dart']);

export async function liesWhereMeant(claim: DeclarationClaim, fact: Fact, survey: Survey): Promise<boolean> {
  const { files } = survey.graph;
  const { file, declaration } = fact;
  const family = familyOfFile(file);
  const homes = survey.homesOf(claim);
  if (!claim.file || (claim.isProse && homes.length > 0 && isDistinctive(declaration.name))) {
    const home = survey.homePackage(family);
    const isInPackage = !home || survey.claimedFiles.has(file) || files.packageOf(file) === home;
    // A shared package's type is the design's if its files take it from there.
    const isReached = isInPackage || (claim.kind === 'type' && (await isImportedBy(survey.claimedFiles, fact, survey)));
    return isReached && isInClaimedNamespace(claim, fact, survey);
  }
  if (claim.isFileCarried && homes.length > 0 && survey.claimedFiles.has(file) && survey.claimsOnce(declaration.name))
    return true;
  if (declaration.owner && declaration.kind !== 'type') return false;
  for (const home of homes) {
    if (isUnmistakable(fact) && files.packageOf(home) === files.packageOf(file)) return true;
    if (SHARED_FOLDER.has(family) && folderOf(home) === folderOf(file)) return true;
  }
  return isImportedBy(homes, fact, survey);
}

async function isImportedBy(files: Iterable<string>, fact: Fact, survey: Survey): Promise<boolean> {
  for (const file of files) {
    for (const each of (await survey.index.facts(file))?.imports ?? []) {
      if (await bringsIn(each, file, fact, survey)) return true;
    }
  }
  return false;
}

/** A snippet that says `package mail` is not about another package's `Config`. Outer parts are often placeholders. */
export function isInClaimedNamespace({ namespace }: DeclarationClaim, fact: Fact, survey: Survey): boolean {
  const { file, declaration } = fact;
  if (!namespace || survey.claimedFiles.has(file)) return true;
  if (declaration.exported && !declaration.owner && isDistinctive(declaration.name)) return true;
  const parts = namespaceOf(file, survey.index).toLowerCase().split('.');
  return parts.includes(lastOf(namespace).toLowerCase());
}

/** A public type with a distinctive name is the same type in whichever file of its package it came to lie. */
function isUnmistakable({ declaration }: Fact): boolean {
  return declaration.kind === 'type' && declaration.exported && isDistinctive(declaration.name);
}

/** Whether an import makes a file offer or use a declaration that has moved out of it. */
async function bringsIn({ from, names, reexport }: Import, home: string, fact: Fact, survey: Survey): Promise<boolean> {
  const { graph, index } = survey;
  const { name } = fact.declaration;
  const family = familyOfFile(home);
  const isUsed = index.text(home)?.includes(name);
  for (const { imported, local } of names) {
    const offersAll = local === '*' && (reexport || family === 'python');
    if (imported === '*' ? !offersAll && !isUsed : imported !== name && local !== name) continue;
    const meaning = await graph.resolveExport(from, imported === '*' ? name : imported, home);
    if (includesFact(factsOf(meaning), fact)) return true;
  }
  // A C file defines what the header of its name announces.
  const stemOf = (path: string) => path.replace(/^.*\/|\.\w+$/g, '');
  return family === 'c' && stemOf(from) === stemOf(fact.file);
}
