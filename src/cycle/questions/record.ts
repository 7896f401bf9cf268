import { join } from 'node:path';
import { familyOfFile } from '../../code/graph/fact.ts';
import { isConcrete, parseExpected } from '../../design/claims/examples/expected.ts';
import { hasEllipsis, nodesOf } from '../../design/claims/examples/expression.ts';
import type { Measurement } from '../../gap/verdict.ts';
import { formatValue } from '../../proof/examples/format.ts';
import { formatProbe, isExampleOf, type Probe, parseProbe, untilCallOf } from '../../proof/examples/probe.ts';
import { FAMILIES, type Family } from '../../proof/examples/protocol.ts';
import { withExample } from '../../proof/questions/write-example.ts';
import { PdcaError } from '../../system/errors.ts';
import { readText } from '../../system/text.ts';
import { rewriteText } from '../../system/write.ts';
import type { Job } from '../job.ts';

const EITHER = 'either';

function refusal(message: string, hint: string): PdcaError {
  return new PdcaError('invalid-answer', message, hint);
}

/** Writes an answer into the design, or remembers that either result will do. The caller holds the project's lock. */
export async function recordAnswer(job: Job, measurement: Measurement, typed: { call: string; result: string }) {
  const probe = parseProbe(typed.call.trim());
  const subject = probe && subjectOf(probe, measurement);
  if (!probe || !subject) {
    const hint =
      "Give a call of one of the design's JavaScript, TypeScript or Python functions, with literal arguments.";
    throw refusal(`${typed.call} is no call that can be answered for.`, hint);
  }
  const { name, family, line } = subject;
  const call = formatProbe(probe, family);
  const given = measurement.claims.find((claim) => claim.kind === 'example' && isExampleOf(claim, probe));
  const result = typed.result.trim().toLowerCase() === EITHER ? EITHER : literalOf(typed.result, family);
  if (given?.kind === 'example') {
    if (given.expected.text === result) return { call, result };
    const place = `${given.document ?? measurement.design}:${given.line}`;
    throw refusal(`The design already says that ${call} gives ${given.expected.text}.`, `Change it at ${place}.`);
  }
  if (result !== EITHER) {
    const path = join(job.project.root, measurement.design);
    // A question may look at the object after the method that it is about, and an error is that method's.
    const example = {
      probe: parseExpected(result).kind === 'throws' ? untilCallOf(name, probe) : probe,
      result,
      family,
      line,
    };
    const text = await withExample(readText(path) ?? '', measurement.design, example);
    if (text === undefined)
      throw refusal(
        `${call} → ${result} would not be read as an example.`,
        'Use only literals, or write a test for it.',
      );
    rewriteText(path, text);
  }
  const earlier = (job.state.answered ?? []).filter((each) => each.call !== call);
  job.save({ answered: [...earlier, { call, either: result === EITHER || undefined }], measured: undefined });
  return { call, result };
}

/** The design's function that is called last, or the one that the question was about. */
function subjectOf(probe: Probe, { claims, items, questions = [] }: Measurement) {
  const names = probe
    .toReversed()
    .flatMap(({ expression }) => nodesOf(expression).flatMap((node) => ('name' in node ? node.name : [])));
  const asked = questions.find(({ call }) => FAMILIES.some((family) => formatProbe(probe, family) === call));
  const named = names.flatMap((name) =>
    claims.filter((claim) => 'declaration' in claim && claim.declaration.name === name),
  );
  const claim = claims.find(({ id }) => id === asked?.item) ?? named[0];
  const file = claim && (items[claims.indexOf(claim)]?.evidence[0]?.file ?? claim.file);
  const family = FAMILIES.find((each) => each === familyOfFile(file ?? ''));
  const name = claim && 'declaration' in claim ? claim.declaration.name : '';
  return claim && family && { name, family, line: claim.document ? undefined : claim.line };
}

/** As the code's language writes it. */
function literalOf(typed: string, family: Family): string {
  const expected = parseExpected(typed.trim());
  if (expected.kind === 'throws' && expected.error && !typed.includes('\n'))
    return `${family === 'python' ? 'raises' : 'throws'} ${expected.error}`;
  const value = expected.kind === 'value' && isConcrete(expected) ? expected.value : undefined;
  if (value && !hasEllipsis(value)) return formatValue(value, family);
  const hint = `Give a literal such as 42, [1, 2] or "text" with its quotes; "throws RangeError"; or "${EITHER}".`;
  throw refusal(`${typed.trim() || 'Nothing'} is no result.`, hint);
}
