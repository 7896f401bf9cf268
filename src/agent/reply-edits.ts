// Models often answer with code, or with a diff, where they should call a tool. That is an edit all the same.

import { qualifiedName } from '../code/facts.ts';
import { languageOf } from '../code/languages/index.ts';
import { isSameFile } from '../edits/guards/commission.ts';
import type { Workspace } from '../edits/workspace.ts';
import { isTestPath } from '../project/file-roles.ts';
import { applyHunks, isApplied } from '../tools/edit-formats/apply.ts';
import { withoutLineNumbers } from '../tools/edit-formats/line-numbers.ts';
import { type ReplyPart, replyParts, unfencedParts } from '../tools/edit-formats/reply-parts.ts';
import type { Editor } from '../tools/editing.ts';
import { failureOf } from '../tools/tool.ts';
import type { ToolLoop } from '../tools/tool-loop.ts';
import type { WorkOrder } from './agent.ts';
import { isLooping } from './declarations/reply.ts';
import type { Workbench } from './declarations/workbench.ts';
import { merged } from './merge-code.ts';
import type { SecondTries } from './second-tries.ts';

interface Surroundings {
  order: WorkOrder;
  workspace: Workspace;
  editor: Editor;
  bench: Workbench;
  /** The model has just made edits with tools, which its reply may quote. */
  mayQuote: boolean;
}

/** Makes the edits in a reply's text, and says for each what came of it. */
export async function applyReply(reply: string, surroundings: Surroundings): Promise<string[]> {
  const results: string[] = [];
  const parts = replyParts(reply);
  for (const part of parts.length > 0 ? parts : unfencedParts(reply)) {
    try {
      const result = await applyPart(part, surroundings);
      if (result) results.push(result);
    } catch (error) {
      results.push(failureOf(error));
    }
  }
  return results;
}

/** The project paths of the files that the design wants built or changed. */
export function filesToChange({ inScope }: WorkOrder, existing: readonly string[]): string[] {
  const named = inScope.flatMap(({ claim, item }) => {
    if (claim.kind === 'file') return claim.name;
    return 'declaration' in claim ? (claim.file ?? item.evidence[0]?.file ?? []) : [];
  });
  return [...new Set(named.map((end) => existing.find((path) => path === end) ?? onlyOne(existing, end) ?? end))];
}

/** Ends a reply once it has code for each of the files, or the function of a second try. A small model would go on to explain it, for minutes. */
export function untilCodeFor(files: readonly string[], secondTries: SecondTries): Pick<ToolLoop, 'onText' | 'onReply'> {
  let streamed = '';
  return {
    onText(piece) {
      streamed += piece;
      if (secondTries.haveBegun) return secondTries.isComplete(streamed) ? 'stop' : undefined;
      // A path may come in a fence of its own.
      const filled = replyParts(streamed).filter((part) => 'hunks' in part || /\S\s+\S/.test(part.code));
      const named = filled.flatMap(({ paths }) => paths.slice(0, 1));
      const hasAll = files.length > 0 && files.every((file) => named.some((path) => isSameFile(file, path)));
      return hasAll || isLooping(streamed) ? 'stop' : undefined;
    },
    onReply() {
      streamed = '';
    },
  };
}

function onlyOne(paths: readonly string[], end: string): string | undefined {
  const matching = paths.filter((path) => isSameFile(path, end));
  return matching.length === 1 ? matching[0] : undefined;
}

async function applyPart(part: ReplyPart, surroundings: Surroundings): Promise<string | undefined> {
  const { order, workspace, editor, mayQuote } = surroundings;
  const existing = workspace.list();
  const wanted = filesToChange(order, existing);
  const isNew = 'hunks' in part && part.hunks[0]?.isNew;
  const resolve = (path: string) =>
    onlyOne(wanted, path) ?? (isNew ? path : onlyOne(existing, path)) ?? (path.includes('/') ? path : []);
  const named = part.paths.flatMap(resolve);
  if ('hunks' in part) {
    const path = named[0] ?? part.hunks[0]?.path ?? (wanted.length === 1 ? wanted[0] : undefined);
    if (!path) return 'Error: That edit names no file. Put its path on the line above.';
    const hunks = part.hunks.filter((hunk) => !(mayQuote && isApplied(workspace.read(path) ?? '', hunk)));
    if (hunks.length === 0) return undefined;
    return editor.change(path, (before) => applyHunks(path, before ?? '', hunks) || undefined);
  }
  return mayQuote ? undefined : applyCode(part, named[0], new Set([...named, ...wanted]), surroundings);
}

/** Puts the code into the first of the `candidates` that it belongs to. */
async function applyCode(
  part: Extract<ReplyPart, { code: string }>,
  named: string | undefined,
  candidates: ReadonlySet<string>,
  { order, workspace, editor, bench }: Surroundings,
): Promise<string | undefined> {
  const code = withoutLineNumbers(part.code, { isCode: true });
  const claimed = (path: string) =>
    order.inScope.flatMap(({ claim }) =>
      'declaration' in claim && (!claim.file || isSameFile(path, claim.file)) ? qualifiedName(claim.declaration) : [],
    );
  for (const path of candidates) {
    const language = languageOf(path);
    if (!language || (part.tag && !language.tags.includes(part.tag) && path !== named)) continue;
    const before = workspace.read(path);
    const isNewTest = before === undefined && path === named && isTestPath(path);
    const text = isNewTest ? code : await merged(path, before ?? '', code, claimed(path), order.design.text);
    if (text === undefined) continue;
    const after = isNewTest ? text : await bench.wired(path, text, claimed(path));
    return editor.change(path, () => after);
  }
  return undefined;
}
