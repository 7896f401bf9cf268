import { shellName } from '../documents/lookup.ts';
import type { Question } from '../gap/question.ts';
import { type Colors, printable } from '../system/style.ts';

const LETTERS = 'abcdefgh';
const REASONS: Record<Question['reason'], string> = {
  disagreement: 'Samples that pass everything give',
  dissent: 'Some samples give another result. The code gives',
  edge: 'Nothing tries this case. The code gives',
  'near-miss': 'No test would notice another result. The code gives',
  unusual: 'No call like this was tried. The code gives',
  unconfirmed: 'The model wrote such code only once. It gives',
  untested: 'No test or example stands behind it. The code gives',
};

const titleOf = (call: string, { bold, yellow }: Colors) => `${yellow('?')} What should ${bold(printable(call))} give?`;

/** Each question, with the command that answers it. */
export function questionLines(feature: string, questions: readonly Question[], colors: Colors): string[] {
  const between = (reason: Question['reason']) => colors.dim(reason === 'disagreement' ? '  or  ' : '  and not  ');
  return questions.flatMap(({ call, results, reason }) => [
    titleOf(call, colors),
    `    ${REASONS[reason]} ${results.map(printable).join(between(reason))}`,
    `    ${colors.dim(printable(`pdca answer ${shellName(feature)} ${shellName(call)} '<result>'`))}`,
  ]);
}

/** The results go by letters, as a digit could be a result itself. Undefined when the person passes. */
export async function askQuestion(
  { call, results }: Pick<Question, 'call' | 'results'>,
  readLine: (prompt: string) => Promise<string>,
  colors: Colors,
): Promise<string | undefined> {
  const choices = results.map((result, at) => `    ${colors.bold(`${LETTERS[at]})`)} ${printable(result)}`);
  process.stderr.write(['', titleOf(call, colors), ...choices, ''].join('\n'));
  const typed = await readLine('Type a letter, another result or "either" (Enter skips): ');
  const chosen = typed.length === 1 ? results[LETTERS.indexOf(typed.toLowerCase())] : undefined;
  return chosen ?? (typed || undefined);
}
