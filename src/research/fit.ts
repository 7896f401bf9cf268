import type { Chunk } from './chunks.ts';
import { MANIFEST } from './libraries.ts';
import { isProse } from './passage.ts';
import type { Query } from './query.ts';

/** What a chunk counts for if it lacks the kind of thing that the question needs, or may need. */
const LACKING_WEIGHT = 0.5;
const PERHAPS_LACKING_WEIGHT = 0.85;
/** A document may name a library, but less surely than an import. */
const LIBRARY_IN_PROSE_WEIGHT = 0.65;
/** People ask about settings and public functions more than about the rest. */
const PROMINENT_WEIGHT = 1.1;
const PUBLIC = /^(?:export |pub |def [a-z]|class |func (?:\(.*?\) )?[A-Z])/;
const ANSWERS = {
  // Not 0 or 1, an index, or the number of a list's item.
  number: /(?<![\w.[$-])(?!^\d+[.)] )(?:[2-9]|\d[\d_.e]*\d|two|three|four|five|six|seven|eight|nine|ten)\b/,
  variable: /\b[A-Z][A-Z\d]*_[A-Z\d_]+\b/,
  flag: /(?<![\w-])--[a-z]/,
};

interface ChunkText extends Pick<Chunk, 'kind'> {
  path: string;
  text: readonly string[];
}

/** How likely a chunk is to be the kind of thing that a question asks for, whatever its words. It is about 1 at best. */
export function fitOf(chunk: ChunkText, query: Query): number {
  const { kind, text } = chunk;
  const isProminent = kind === 'value' || (kind === 'function' && text.some((line) => PUBLIC.test(line)));
  return (isProminent ? PROMINENT_WEIGHT : 1) * fitToNeed(chunk, query);
}

function fitToNeed({ kind, path, text }: ChunkText, { needs, mayNeedNumber }: Query): number {
  const holds = (pattern: RegExp) => text.some((line) => pattern.test(line.trim()));
  if (!needs) return mayNeedNumber && !holds(ANSWERS.number) ? PERHAPS_LACKING_WEIGHT : 1;
  if (needs === 'function') return kind === 'function' ? 1 : LACKING_WEIGHT;
  if (needs !== 'library') return kind !== 'function' && holds(ANSWERS[needs]) ? 1 : LACKING_WEIGHT;
  if (kind === 'import' || MANIFEST.test(path)) return 1;
  return isProse(path) ? LIBRARY_IN_PROSE_WEIGHT : LACKING_WEIGHT;
}
