import { mentionsIn } from '../../code/graph/mentions.ts';
import { languageOf } from '../../code/languages/index.ts';
import { anyOf } from '../../code/spelling.ts';
import { SHELL_LIKE, withoutComments } from '../../code/syntax/lexicon.ts';
import { lineFinder } from '../../code/syntax/lines.ts';
import type { LiteralClaim } from '../../design/claim.ts';
import { isTestPath } from '../../project/file-roles.ts';
import { escapePattern } from '../../system/patterns.ts';
import { gap, met, type Ruling, unverified } from '../ruling.ts';
import type { Survey } from '../survey.ts';
import type { Evidence } from '../verdict.ts';
import type { RuleContext } from './rule.ts';

const MAX_EVIDENCE = 3;
const PROSE_FILE = /\.(?:mdx?|txt|rst)$/;

export async function ruleOnLiteral(claim: LiteralClaim, { survey }: RuleContext): Promise<Ruling> {
  const evidence: Evidence[] = [];
  const files = survey.index.mentioning(rarestWordOf(claim));
  for (const file of files.toSorted(
    (a, b) => Number(survey.claimedFiles.has(b)) - Number(survey.claimedFiles.has(a)),
  )) {
    if (evidence.length < MAX_EVIDENCE) evidence.push(...(await placeIn(file, claim, survey)));
  }
  if (evidence.length === 0) evidence.push(...placesInSettings(claim, survey));
  if (evidence.length > 0) return claim.task === 'open' ? unverified({ code: 'literal-early' }) : met(evidence);
  const isSure = !claim.isTentative && !mayBeDerived(claim, survey);
  return isSure ? gap({ code: 'no-literal' }) : unverified({ code: 'literal-unseen' });
}

/** The word by which files are sought: the longest, for want of a count. */
export function rarestWordOf({ value }: LiteralClaim): string {
  return (value.match(/[\p{L}\p{N}_]+/gu) ?? []).reduce((best, word) => (word.length > best.length ? word : best), '');
}

/** How source spells a literal. A path may be joined from its parts, and each word of a command starts a text. */
export function spellingOf({ form, value }: LiteralClaim): RegExp {
  const asCommand = (word: string) => `(?<=['"])${word}(?=['"]| [<[])`;
  if (form === 'command') return new RegExp(value.split(' ').map(asCommand).join('[^]*?'), 'g');
  const parts = form === 'path' ? value.split('/') : [value];
  const spelt = parts.map(escapePattern).join(String.raw`(?:/|['"]\s*[,/]\s*['"])`);
  return new RegExp(form === 'message' ? spelt : String.raw`(?<![\w-])${spelt}(?![\w-])`, 'g');
}

/** It counts in a text, and a key also as a name in use. A comment or a docstring is neither. */
async function placeIn(file: string, claim: LiteralClaim, { index }: Survey): Promise<Evidence[]> {
  const text = index.text(file) ?? '';
  const offsets = Array.from(text.matchAll(spellingOf(claim)), (match) => match.index);
  const usage = offsets.length > 0 ? await index.usage(file) : undefined;
  if (!usage) return [];
  const used = claim.form === 'key' ? mentionsIn(usage, { start: 0, end: text.length }) : [];
  const offset = offsets.find((at) => usage.literals.some(({ start, end }) => start <= at && at < end));
  const line =
    offset === undefined
      ? used.find(({ path }) => path.split('.').includes(claim.value))?.line
      : lineFinder(text)(offset);
  return line ? [{ file, line }] : [];
}

/** A workflow or a build file holds what a change does, if the change names that file. */
function placesInSettings(claim: LiteralClaim, { index, claimedFiles }: Survey): Evidence[] {
  const files = [...claimedFiles].filter((file) => !languageOf(file) && !PROSE_FILE.test(file) && !isTestPath(file));
  return files.flatMap((file) => {
    const text = withoutComments(index.text(file) ?? '', SHELL_LIKE);
    const offset = text.search(spellingOf(claim));
    return offset < 0 ? [] : { file, line: lineFinder(text)(offset) };
  });
}

/** A parser may make `--dry-run` of a field `dryRun`, `--no-color` of `color`, or either of a file of settings. */
function mayBeDerived({ value }: LiteralClaim, { index }: Survey): boolean {
  const spelling = anyOf([value.replace(/^--(?:no-)?/, '')]);
  return index.paths.some((path) => {
    const text = PROSE_FILE.test(path) ? '' : (index.text(path) ?? '');
    const lexicon = languageOf(path)?.lexicon;
    return spelling.test(text) && (!lexicon || spelling.test(withoutComments(text, lexicon)));
  });
}
