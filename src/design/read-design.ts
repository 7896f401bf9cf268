import type { Claim, Draft } from './claim.ts';
import { draftsIn } from './claims/drafts.ts';
import { finishedTasksIn, literalClaims } from './claims/literal-claims.ts';
import { mentionsIn } from './claims/mention-claims.ts';
import { mergeDrafts } from './claims/merge.ts';
import { READERS } from './claims/readers.ts';
import { readRest, withStatementIds } from './claims/statements.ts';
import { type Candidate, kept, type LeftOut, namesLeftOut } from './left-out.ts';
import type { FrontMatter } from './markdown/design-settings.ts';
import { readFrontMatter } from './markdown/front-matter.ts';
import { type Document, type DocumentKind, type DocumentText, readDocument } from './sections/document.ts';

/** Plain data, which depends on nothing but the paths and the text of the documents. */
export interface Design {
  frontMatter: FrontMatter;
  /** In the order of their lines; those of other documents come last. */
  claims: Claim[];
  leftOut: LeftOut[];
}

/** The documents beside a design. Its `parts` are a spec tool's data model, contracts and specs. */
export interface Companions {
  plan?: DocumentText;
  tasks?: DocumentText;
  parts?: DocumentText[];
}

/** What a design claims, with the requirements of its plan and what its tasks and parts name. */
export async function readDesign(text: string, path: string, companions: Companions = {}): Promise<Design> {
  const design = readDocument('design', { path, text });
  const frontMatter = await readFrontMatter(design.head, path);
  const documents = [design, ...(await readCompanions(companions))];
  const origin = (document: Document) => (document === design ? undefined : document.path);
  const candidates = new Map<Document, (Draft | Candidate<Claim>)[]>();
  const note = <T extends Draft | Candidate<Claim>>(document: Document, found: T[]): T[] => {
    const placed = document === design ? found : found.map((each) => ({ ...each, document: document.path }));
    candidates.set(document, [...(candidates.get(document) ?? []), ...placed]);
    return placed;
  };

  const drafts: Draft[][] = [];
  for (const document of documents) drafts.push(note(document, await draftsIn(document)));
  const isVague = drafts.flat().every(({ kind, leftOut }) => kind === 'file' || leftOut);
  if (isVague) for (const document of documents) drafts.push(note(document, mentionsIn(document)));
  const finishedIn = isVague ? finishedTasksIn(documents) : undefined;
  const claims: Claim[] = mergeDrafts(kept(drafts.flat())).map((claim) =>
    claim.kind === 'file' && finishedIn ? { ...claim, finishedIn } : claim,
  );
  const ids = new Set(claims.map(({ id }) => id));
  for (const reader of READERS) {
    for (const document of documents.filter(({ kind }) => reader.reads.includes(kind))) {
      for (const claim of kept(note(document, await reader.read(document, claims)))) {
        if (!ids.has(claim.id)) claims.push(claim);
        ids.add(claim.id);
      }
    }
  }
  claims.push(...literalClaims(documents, claims, isVague));

  const rests = documents.map((document) => {
    const { statements, leftOut } = readRest(document.passages, candidates.get(document) ?? []);
    return {
      statements: statements.map((each) => ({ ...each, document: origin(document) })),
      leftOut: [...document.leftOut, ...leftOut].map((each) => ({ ...each, file: origin(document) })),
    };
  });
  const leftOut = [...rests.flatMap((rest) => rest.leftOut), ...namesLeftOut([...candidates.values()].flat(), claims)];
  const statements = withStatementIds(rests.flatMap((rest) => rest.statements));
  const ranks = new Map(documents.map((document, rank) => [origin(document), rank]));
  const order = (a?: string, b?: string) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0);
  return {
    frontMatter,
    claims: [...claims, ...statements].sort((a, b) => order(a.document, b.document) || a.line - b.line),
    leftOut: leftOut.sort((a, b) => order(a.file, b.file) || a.line - b.line),
  };
}

async function readCompanions({ plan, tasks, parts = [] }: Companions): Promise<Document[]> {
  const documents = plan ? [readDocument('plan', plan)] : [];
  for (const part of parts) {
    const isMarkdown = part.path.endsWith('.md');
    documents.push(
      isMarkdown ? readDocument(kindOfPart(part), part) : (await import('./sections/contract.ts')).readContract(part),
    );
  }
  return tasks ? [...documents, readDocument('tasks', tasks)] : documents;
}

function kindOfPart({ path }: DocumentText): DocumentKind {
  if (path.endsWith('/data-model.md')) return 'model';
  return path.endsWith('/spec.md') ? 'spec' : 'contract';
}
