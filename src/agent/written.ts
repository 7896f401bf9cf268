import { qualifiedName } from '../code/facts.ts';
import { parseSource } from '../code/parse.ts';
import type { Rewrite } from '../edits/guards/rewrite.ts';
import { isTestPath } from '../project/file-roles.ts';
import type { Assignment, Written } from './agent.ts';
import { isAssertion, type TestText } from './test-text.ts';

/** The functions that were added or changed, each with the assertions of the tests that name it. */
async function changedFunctions({ path, before = '', after }: Rewrite, tests: readonly TestText[]) {
  if (after === undefined || isTestPath(path)) return [];
  return ((await parseSource(path, after))?.declarations ?? []).flatMap((declaration) => {
    const { kind, span, local, owner } = declaration;
    const isChanged = !local && !before.includes(after.slice(span.start, span.end));
    if (kind !== 'function' || !declaration.body || !isChanged) return [];
    const called = declaration.isConstructor && owner ? owner : declaration.name;
    const statements = tests.filter(({ names }) => names.has(called)).flatMap((test) => test.statements);
    return [{ declaration, assertions: statements.filter(isAssertion) }];
  });
}

export async function writtenIn(
  { workspace, order, verifier }: Assignment,
  originals: ReadonlyMap<string, string | undefined>,
  tests: readonly TestText[],
): Promise<Written[]> {
  const written: Written[] = [];
  for (const [file, before] of originals) {
    for (const changed of await changedFunctions({ path: file, before, after: workspace.read(file) }, tests)) {
      written.push({ name: qualifiedName(changed.declaration), file, assertions: changed.assertions.length });
    }
  }
  // A function may also be made by a call, or be another under a new name.
  const wasGap = new Set(order.findings.flatMap(({ item }) => (item.status === 'gap' ? item.id : [])));
  for (const { item } of originals.size > 0 ? await verifier.measure() : []) {
    const file = item.evidence[0]?.file ?? '';
    const isMade = item.kind === 'function' && item.status === 'met' && wasGap.has(item.id) && originals.has(file);
    const isListed = written.some((each) => each.file === file && `.${each.name}`.endsWith(`.${item.name}`));
    if (isMade && !isListed) written.push({ name: item.name, file, assertions: 0 });
  }
  return written;
}
