import type { Draft } from '../claim.ts';
import type { Document } from '../sections/document.ts';
import type { Passage } from '../sections/passage.ts';
import { fileClaims } from './file-claims.ts';
import { snippetClaims } from './snippet-claims.ts';
import { tableClaims } from './table-claims.ts';
import { changeClaims, taskClaims } from './task-claims.ts';
import { listingClaims, textClaims } from './text-claims.ts';

/** The files and declarations that a document names, each time that it names them. */
export async function draftsIn({ kind, passages }: Document): Promise<Draft[]> {
  if (kind === 'plan' || kind === 'spec') return [];
  const drafts: Draft[][] = [];
  for (const passage of passages) {
    const isTask = passage.kind === 'item' && passage.task !== undefined;
    if (isTask && (!passage.aside || (kind === 'tasks' && passage.aside === 'tests'))) drafts.push(taskClaims(passage));
    if (kind === 'tasks' || passage.aside) continue;
    const named = [...fileClaims(passage), ...(await declarationClaims(passage))];
    // An entity or a message may be built as a table, a schema or a plain object, under another name.
    drafts.push(kind === 'design' ? named : named.map((draft) => ({ ...draft, isTentative: true })));
  }
  return drafts.flat();
}

async function declarationClaims(passage: Passage): Promise<Draft[]> {
  if (passage.kind === 'code') {
    const declared = await snippetClaims(passage);
    return declared.length > 0 || passage.tag ? declared : listingClaims(passage);
  }
  return passage.kind === 'table' ? [...tableClaims(passage), ...changeClaims(passage)] : textClaims(passage);
}
