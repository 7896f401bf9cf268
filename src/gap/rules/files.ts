import { languageOf } from '../../code/languages/index.ts';
import { withoutComments } from '../../code/syntax/lexicon.ts';
import type { FileClaim } from '../../design/claim.ts';
import { baseName, endsWithPath } from '../../design/paths.ts';
import { isTestPath } from '../../project/file-roles.ts';
import { nearest } from '../../system/words.ts';
import { isDistinctive } from '../layout.ts';
import { gap, met, type Ruling, unverified } from '../ruling.ts';
import type { Survey } from '../survey.ts';
import type { RuleContext } from './rule.ts';

const MAX_NEIGHBOURS = 500;
/** Does its job by being there. */
const PACKAGE_MARKER = /(?:^|\/)(?:__init__\.py|mod\.rs)$|\.d\.ts$/;

export function ruleOnFile({ name, removed, isInPassing }: FileClaim, { survey }: RuleContext): Ruling {
  const { layout, claimedFiles } = survey;
  if (removed) {
    // A namesake that the design keeps, or a migration with another number, is not the file that it removes.
    const left = survey.locate(name).find((path) => !claimedFiles.has(path) && endsWithPath(path.normalize(), name));
    if (!left) return met([], { code: 'removed' });
    // An agent would delete whatever a gap points at, and `app.js` may be another file than `js/app.js`.
    const isSure = left.normalize() === name || name.includes('/') || isDistinctive(name);
    if (!isSure) return unverified({ code: 'maybe-not-removed', file: left });
    return gap({ code: 'file-not-removed' }, { evidence: [{ file: left, line: 1 }] });
  }
  const [file] = survey.filesMeant(name);
  // Where the design says what the file holds, those claims are the gaps.
  if (file && !survey.declaresIn(name) && holdsNoCode(file, survey))
    return gap({ code: 'empty-file' }, { evidence: [{ file, line: 1 }] });
  if (file)
    return met(
      [{ file, line: 1 }],
      endsWithPath(file.normalize(), name) ? undefined : { code: 'found-elsewhere', file },
    );
  if (!languageOf(name) && survey.graph.files.mayAppear(name)) return unverified({ code: 'file-ignored' });
  const fixture = layout.packageClaimed(name) === undefined && survey.graph.files.endingWith(name).find(isTestPath);
  if (fixture) return unverified({ code: 'maybe-meant', file: fixture });
  if (isInPassing && !survey.declaresIn(name) && survey.leadsElsewhere(name)) return unverified({ code: 'in-passing' });
  return noFile(name, survey);
}

/** With the likeliest cause. */
function noFile(name: string, survey: Survey): Ruling {
  const { layout, claimedFiles } = survey;
  const folder = survey.graph.files.submoduleOf(name);
  if (folder && !survey.graph.files.hasFolder(folder)) return gap({ code: 'no-submodule', folder });
  const [namesake, other] = layout.namesakes(name);
  if (namesake && !other) return gap({ code: 'no-file' }, { hint: { code: 'same-file-name', file: namesake } });
  const neighbours = layout
    .neighbours(name)
    .slice(0, MAX_NEIGHBOURS)
    .filter((path) => !claimedFiles.has(path));
  const similar = nearest(stemOf(name), neighbours.map(stemOf));
  const path = neighbours.find((each) => stemOf(each) === similar);
  return gap({ code: 'no-file' }, { hint: path ? { code: 'similar-name', name: path } : undefined });
}

function holdsNoCode(file: string, { index }: Survey): boolean {
  const language = PACKAGE_MARKER.test(file) ? undefined : languageOf(file);
  const text = language && index.text(file);
  return !!language && text !== undefined && withoutComments(text, language.lexicon).trim() === '';
}

function stemOf(path: string): string {
  return baseName(path).replace(/\.\w+$/, '');
}
