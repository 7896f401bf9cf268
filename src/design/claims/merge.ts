import { languageOfTag } from '../../code/languages/index.ts';
import { collectionOf } from '../../code/value-kinds.ts';
import { groupBy } from '../../system/groups.ts';
import type { DeclarationClaim, DeclarationDraft, Draft, FileClaim, FileDraft } from '../claim.ts';
import { tailsOf, tellingTail } from '../paths.ts';

/**
 * Makes one claim of each thing that a design says several times, and gives it its id. A design names a file in a
 * tree, a table and a heading, each time with more or fewer of its folders.
 */
export function mergeDrafts(drafts: Draft[]): (FileClaim | DeclarationClaim)[] {
  const files = drafts.filter((draft) => draft.kind === 'file');
  const declarations = drafts.filter((draft) => draft.kind !== 'file');
  const fullPath = pathCompleter([...files, ...declarations].flatMap(({ file }) => file ?? []));
  const placed = <T extends Draft>(draft: T): T => {
    const file = draft.file && fullPath(draft.file);
    return file === draft.file ? draft : { ...draft, file, speltAs: draft.file };
  };
  // A file whose new code the design shows is not going away, whatever is removed beside its name.
  const shown = new Set(
    declarations.flatMap((draft) => (draft.from === 'code' && !draft.removed ? [placed(draft).file] : [])),
  );
  const fileClaims = [...groupBy(files.map(placed), ({ file }) => file ?? '')].map(([path, mentions]): FileClaim => {
    const removal = shown.has(path) ? undefined : mentions.find(({ removed }) => removed);
    const surest = mentions.find(({ isTentative }) => !isTentative) ?? (mentions[0] as FileDraft);
    const chosen = removal ?? { ...surest, removed: undefined };
    const isInPassing = mentions.every((each) => each.isInPassing || each.isTentative) || undefined;
    return { ...chosen, isInPassing, name: path, id: `file:${tellingTail(path)}` };
  });
  const gone = new Set(fileClaims.filter(({ removed }) => removed).map(({ file }) => file));
  const kept = declarations.map(placed).filter(({ file }) => !gone.has(file));
  const merged = [...groupBy(kept, ({ declaration }) => declaration.name).values()].flatMap(mergeNamesakes);
  return withUniqueIds([...fileClaims, ...merged]);
}

/** Gives the longest spelling of a path that the design uses, if only one file can be meant. */
function pathCompleter(paths: string[]): (path: string) => string {
  const distinct = [...new Set(paths)];
  const partial = new Set(distinct.flatMap((path) => tailsOf(path).slice(1)));
  const pairs = distinct
    .filter((path) => !partial.has(path))
    .flatMap((path) => tailsOf(path).map((tail) => ({ tail, path })));
  const byTail = groupBy(pairs, ({ tail }) => tail);
  return (path) => {
    const [only, other] = byTail.get(path) ?? [];
    return only && !other ? only.path : path;
  };
}

function mergeNamesakes(drafts: DeclarationDraft[]): DeclarationClaim[] {
  const precision = ({ file, declaration, language }: DeclarationDraft) =>
    (declaration.owner ? 4 : 0) + (file ? 2 : 0) + (language ? 1 : 0);
  const groups: DeclarationDraft[][] = [];
  // A group is filed under its owner and file, and under what a less precise draft would know of them.
  const filed = new Map<string, DeclarationDraft[][]>();
  for (const draft of drafts.toSorted((a, b) => precision(b) - precision(a))) {
    const { owner = '', ownerless } = draft.declaration;
    const group = filed
      .get(`${ownerless ? '*' : owner}@${draft.file}`)
      ?.find(([first]) => first && isRepeat(draft, first));
    if (group) {
      group.push(draft);
      continue;
    }
    const own = [draft];
    groups.push(own);
    for (const key of new Set([owner, '*'].flatMap((each) => [`${each}@${draft.file}`, `${each}@undefined`]))) {
      if (!filed.get(key)?.push(own)) filed.set(key, [own]);
    }
  }
  return groups.map((group) => {
    const { name, file, language, declaration } = group[0] as DeclarationDraft;
    const { from: _, ...chosen } = group
      .toSorted((a, b) => a.line - b.line)
      .reduce((best, draft) => (outweighs(draft, best) ? draft : best));
    const id = `${chosen.kind}:${name}${file ? `@${tellingTail(file)}` : ''}`;
    const { owner, ownerless } = declaration;
    const isTentative = group.every((draft) => draft.isTentative) || undefined;
    return {
      ...chosen,
      id,
      name,
      file,
      language,
      isTentative,
      isFileCarried: (file && group.every((draft) => !draft.file || draft.isFileCarried)) || undefined,
      declaration: { ...chosen.declaration, owner, ownerless },
    };
  });
}

/** Whether a draft says nothing that sets it apart from a namesake that is at least as precise. */
function isRepeat(draft: DeclarationDraft, other: DeclarationDraft): boolean {
  const familyOf = ({ language }: DeclarationDraft) => language && languageOfTag(language)?.family;
  const isSameKind = draft.kind === other.kind || draft.from === 'text' || other.from === 'text';
  const isSameFamily = !familyOf(draft) || !familyOf(other) || familyOf(draft) === familyOf(other);
  return isSameKind && isSameFamily;
}

/** Code outweighs prose, and of two snippets the later shows the outcome. Of overloads or lists, the longest stands. */
function outweighs(later: DeclarationDraft, earlier: DeclarationDraft): boolean {
  if (later.task || earlier.task) return !later.task;
  if (later.isTentative !== earlier.isTentative) return !later.isTentative;
  if (later.removed !== earlier.removed) return !later.removed;
  if (later.isRevision !== earlier.isRevision && later.from === earlier.from) return Boolean(later.isRevision);
  if (later.isProse !== earlier.isProse) return !later.isProse;
  if (later.from !== earlier.from) return later.from === 'code';
  const count = ({ declaration }: DeclarationDraft) =>
    declaration.kind === 'function' ? (declaration.parameters?.length ?? 0) : (collectionOf(declaration)?.length ?? 0);
  return later.from === 'code' && count(later) > count(earlier);
}

/** Files that end alike are told apart by their whole paths. */
function withUniqueIds<C extends FileClaim | DeclarationClaim>(claims: C[]): C[] {
  return [...groupBy(claims, ({ id }) => id).values()].flatMap((group) =>
    group.map((claim) => {
      if (group.length === 1) return claim;
      const place = claim.file ?? ('language' in claim ? claim.language : '');
      return { ...claim, id: claim.kind === 'file' ? `file:${claim.name}` : `${claim.kind}:${claim.name}@${place}` };
    }),
  );
}
