import { isConcrete, parseExpected } from '../../design/claims/examples/expected.ts';
import { hasEllipsis } from '../../design/claims/examples/expression.ts';
import type { Finding, Verifier } from '../agent.ts';
import type { Row } from '../questions/rows.ts';
import { LONGEST } from '../questions/worth.ts';
import type { Workbench } from './workbench.ts';

/** Runs calls against the code in place, or against a rival. */
export class Calls {
  readonly #verifier: Verifier;
  readonly #bench: Workbench;

  constructor(verifier: Verifier, bench: Workbench) {
    this.#verifier = verifier;
    this.#bench = bench;
  }

  /** Gives the rows their first result, and leaves out a call whose result depends on chance or on the clock. */
  async withResults(rows: Row[]): Promise<Row[]> {
    const twice = await this.evaluate([...rows, ...rows]);
    for (const [at, row] of rows.entries()) row.results = [twice[at]];
    const answered = rows.filter(({ results: [own] }) => own !== undefined);
    const seconds = twice.slice(rows.length).filter((_, at) => twice[at] !== undefined);
    // A call that does not end keeps later ones from being made.
    const again = seconds.includes(undefined) ? await this.evaluate(answered) : seconds;
    return answered.filter(({ results: [own] }, at) => own === again[at]);
  }

  /** What they give with this text in the file. Undefined if a guard refuses it. */
  async evaluateWith(path: string, text: string, rows: Row[]): Promise<(string | undefined)[] | undefined> {
    const { undo } = await this.#bench.write(path, text);
    return undo && this.evaluate(rows).finally(undo);
  }

  /** Undefined for a call without a result that could be written as an example. */
  async evaluate(rows: Pick<Row, 'call'>[], findings: Finding[] = this.#bench.findings) {
    const calls = rows.map(({ call }) => call);
    const results = calls.length > 0 ? await this.#verifier.evaluate(calls, findings) : [];
    return results.map((result) => (result !== undefined && isAnswer(result) ? result : undefined));
  }
}

function isAnswer(result: string): boolean {
  const expected = parseExpected(result);
  const isCut = expected.kind === 'value' && expected.value !== undefined && hasEllipsis(expected.value);
  return result.length <= LONGEST && isConcrete(expected) && !isCut;
}
