// Which of the literals that the code has are a sign that a change is built.

import { languageOf } from '../code/languages/index.ts';
import type { LiteralClaim } from '../design/claim.ts';
import { describeReason, type Reason } from '../gap/reasons.ts';
import { rarestWordOf, spellingOf } from '../gap/rules/literals.ts';
import type { Item, Measurement } from '../gap/verdict.ts';
import { isTestPath } from '../project/file-roles.ts';
import { git, headOf } from '../project/git.ts';
import { commitBefore, textsAt } from '../project/history.ts';
import { groupBy } from '../system/groups.ts';

interface Found {
  claim: LiteralClaim;
  item: Item;
}

/** One that the code had before shows nothing, and neither do a few among many that it lacks. */
export function withTellingLiterals(measurement: Measurement, root: string): Measurement {
  const { items, claims, design } = measurement;
  const found = items.flatMap((item, position) => {
    const claim = claims[position];
    return claim?.kind === 'literal' ? [{ claim, item }] : [];
  });
  const doubts = new Map<Item, Reason>();
  for (const [commit, dated] of groupBy(withStarts(found, design, root), ({ start }) => start)) {
    if (!commit) continue;
    for (const { item } of heldAt(commit, dated, root))
      if (item.status !== 'gap' && item.status !== 'waived')
        doubts.set(item, { code: 'literal-old', since: commit.slice(0, 7) });
  }
  const fresh = found.flatMap(({ item }) => (doubts.has(item) ? [] : item));
  const met = fresh.filter(({ status }) => status === 'met');
  // A path that is one of the project's files need be in no code.
  const files = new Set(items.flatMap(({ kind, status, name }) => (kind === 'file' && status === 'met' ? name : [])));
  if (met.length < fresh.filter(({ code, name }) => code === 'literal-unseen' && !files.has(name)).length)
    for (const item of met) doubts.set(item, { code: 'literal-outnumbered' });
  const doubted = (item: Item): Item => {
    const reason = doubts.get(item);
    return reason ? { ...item, status: 'unverified', code: reason.code, reason: describeReason(reason) } : item;
  };
  return { ...measurement, items: items.map(doubted) };
}

/** Each with the commit before its line was written, if git tells. */
function withStarts(found: Found[], design: string, root: string): (Found & { start?: string })[] {
  return [...groupBy(found, ({ claim }) => claim.document ?? design)].flatMap(([path, some]) => {
    const starts = commitBefore(root, path, some, ({ claim }) => claim.text);
    const head = starts.size < some.length ? headOf(root) : undefined;
    const committed = head && textsAt(root, head, [path]).get(path);
    // A line that is not in git yet starts at the last commit.
    return some.map((each) => ({
      ...each,
      start: starts.get(each) ?? (committed?.includes(each.claim.text) ? undefined : head),
    }));
  });
}

/** In any source file, since code moves. */
function heldAt(commit: string, found: Found[], root: string): Found[] {
  const words = found.flatMap(({ claim }) => ['-e', rarestWordOf(claim)]);
  const listed = git(root, ['grep', '-lzIF', '--no-color', '--no-full-name', ...words, commit])?.toString() ?? '';
  const paths = listed.split('\0').map((entry) => entry.slice(commit.length + 1));
  const places = new Set(found.flatMap(({ item }) => item.evidence.map(({ file }) => file)));
  const sources = paths.filter((path) => places.has(path) || (languageOf(path) && !isTestPath(path)));
  const texts = sources.length > 0 ? [...textsAt(root, commit, sources).values()] : [];
  return found.filter(({ claim }) => texts.some((text) => text.search(spellingOf(claim)) >= 0));
}
