import type { AnswerResult } from '../../cycle/contract.ts';
import { PdcaError } from '../../system/errors.ts';
import { colorsFor, printable } from '../../system/style.ts';
import type { CommandDefinition } from '../command.ts';

export const answer: CommandDefinition = {
  usage: 'answer [feature] [call] [result]',
  summary: 'Say what a call must give, where the design has not',
  examples: [
    "pdca answer fines 'fine(0)' '0'",
    "pdca answer fines 'fine(-1)' 'throws RangeError'",
    "pdca answer fines 'fine(0.5)' either",
    'pdca answer fines',
  ],
  async run({ args: [feature, call, result], cwd, caller }) {
    if (call !== undefined && result === undefined)
      throw new PdcaError('usage', 'An answer takes a feature, a call and its result.', 'See `pdca answer --help`.');
    const given = call !== undefined && result !== undefined ? { call, result } : undefined;
    const { answerQuestion } = await import('../../cycle/questions/answer.ts');
    const answered = await answerQuestion(cwd, feature, given, caller);
    return { ok: true, result: answered, text: () => describe(answered) };
  },
};

async function describe({ feature, design, answer, needsRewrite, questions, next }: AnswerResult): Promise<string> {
  const { questionLines } = await import('../questions.ts');
  const said =
    answer?.result === 'either'
      ? `Any result of ${answer.call} will do, and it is not asked again.`
      : answer && `${design} now says: ${answer.call} → ${answer.result}`;
  return [
    ...(said ? [printable(said)] : []),
    ...(needsRewrite ? ['The code fails an example, so the next run rewrites it.'] : []),
    ...(questions.length > 0 ? questionLines(feature, questions, colorsFor(process.stdout)) : ['No question is open.']),
    printable(`Next: ${next}`),
  ].join('\n');
}
