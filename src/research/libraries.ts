import type { TextFile } from '../tools/scan.ts';

export const MANIFEST =
  /(?:^|\/)(?:package\.json|pyproject\.toml|requirements[\w-]*\.txt|go\.mod|cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|gemfile)$/i;
const IMPORT_LINES = [
  /^(?:import|from|use|using|#include) /,
  /^const .{1,120}= require\(/,
  // A Python import inside a function, the end of an import over several lines, and a module in a Go import block.
  /^\s+(?:import [\w.]+$|from [\w.]+ import )/,
  /^\} from ['"]/,
  /^\t(?:\w+ )?"[\w-]+\.[\w.-]+\/[\w./-]+"$/,
];
/** An import of the project's own code or of Node's, or one whose module is on a later line. */
const OTHER_IMPORT = /['" ]\.|node:|[{(]$/;

export const isImport = (line: string) => IMPORT_LINES.some((pattern) => pattern.test(line));

const wordsOf = (text: string) => text.toLowerCase().match(/[a-z\d]{3,}/g) ?? [];
const moduleOf = (line: string) => /['"](.+?)['"]/.exec(line)?.[1] ?? line.trim().split(' ')[1] ?? '';

/**
 * Gives a function that tells whether an import is of a library. Where the project has manifests,
 * those tell a library from the language's own modules.
 */
export function libraryFinder(texts: readonly TextFile[]): (importLine: string) => boolean {
  const listed = new Set(texts.filter(({ path }) => MANIFEST.test(path)).flatMap(({ text }) => wordsOf(text)));
  const isListed = (line: string) => listed.size === 0 || wordsOf(moduleOf(line)).some((word) => listed.has(word));
  return (line) => !OTHER_IMPORT.test(line) && isListed(line);
}
