import type { CheckResult } from '../checks/check-result.ts';
import type { Blocker, Item } from '../gap/verdict.ts';

/** What fails a feature whatever its rate, the plainest fault first. */
export function blockersOf(
  items: readonly Item[],
  checks: readonly CheckResult[],
  faults: readonly { message: string }[] = [],
): Blocker[] {
  const gaps = items.filter((item) => item.status === 'gap');
  return [
    ...faults.map(({ message }): Blocker => ({ kind: 'edit', message })),
    ...gaps.flatMap((gap) => (gap.stub ? about(gap, 'stub', 'is a stub') : [])),
    ...checks.flatMap(checkBlockers),
    ...gaps.flatMap((gap) => (gap.stub ? [] : gapBlockers(gap))),
    ...(hasOnlyFiles(items) ? [ONLY_FILES] : []),
  ];
}

const ONLY_FILES: Blocker = { kind: 'only-files', message: 'nothing is met but that files exist' };

function about({ id, name }: Item, kind: Blocker['kind'], fault: string): Blocker {
  return { kind, message: `${name} ${fault}`, item: id };
}

function gapBlockers(gap: Item): Blocker[] {
  // A gap that only follows from another, such as the example of a missing function, has not been tried.
  if (gap.cause) return [];
  if (gap.kind === 'example') return [about(gap, 'example', 'is a false example')];
  if (gap.kind === 'requirement') return [about(gap, 'requirement', 'does not hold')];
  return gap.unwired ? [about(gap, 'unwired', 'is not wired')] : [];
}

function checkBlockers({ name, passed, reason = 'failed', tests = [] }: CheckResult): Blocker[] {
  if (!passed) return [{ kind: 'check', message: `check "${name}" ${reason}` }];
  const isAllSkipped = tests.length > 0 && tests.every(({ status }) => status === 'skipped');
  return isAllSkipped ? [{ kind: 'check', message: `check "${name}" skipped every test` }] : [];
}

function hasOnlyFiles(items: readonly Item[]): boolean {
  const upheld = items.filter(({ status }) => status === 'met' || status === 'reviewed');
  return upheld.length > 0 && upheld.every(({ kind, code }) => kind === 'file' && code !== 'changed');
}
