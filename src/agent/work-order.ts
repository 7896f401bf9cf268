import { type CheckResult, testId } from '../checks/check-result.ts';
import type { Item } from '../gap/verdict.ts';
import { renderTemplate } from '../system/templates.ts';
import type { WorkOrder } from './agent.ts';

const SHOWN_TESTS = 15;
const SHOWN_STATEMENTS = 40;
/** Python names the error at the end of a message, and most others at its start. */
const SHOWN_LINES = { first: 8, last: 4 };
const SHOWN_OUTPUT_CHARACTERS = 3000;
/** A line of a stack trace that lies in the runner or a library, and says nothing of the project. */
const RUNNER_FRAME = /^\s*at .*(?:\bnode:|node_modules[/\\]|<anonymous>\)$)/;
/** node:test wraps an error in one of its own, which says the same, and lists the fields of both. */
const NODE_WRAPPER = /^\[?Error \[ERR_TEST_FAILURE\][\s\S]*?^ {2}cause: |(?: \{\n(?: {4}.*\n)+ {2}\})?\n\}(?!\s*\S)/gm;
const RULER = /^[\s^_]*$/;

const oneLine = (text: string) => text.replace(/\s+/g, ' ');
const quote = ({ name, status, design }: Item) => ({ name, status, line: design.line, text: oneLine(design.text) });

export interface Brevity {
  /** The reader has the whole design at hand, so none of it is quoted. */
  hasDesign?: boolean;
  /** The reader has had the order before, and needs only what is left. */
  isReminder?: boolean;
  shownTests?: number;
}

/** The work order in words, for a person, another coding agent or a model with tools. */
export function renderWorkOrder(order: WorkOrder, brevity: Brevity = {}): string {
  const { hasDesign = false, isReminder = false, shownTests = SHOWN_TESTS } = brevity;
  // What a plan or a task list says is not in the design.
  const isNews = ({ design }: Item) => !hasDesign || design.file !== undefined;
  const gaps = order.inScope
    // The design shows the members of a missing type, which need no line each.
    .filter(({ item }) => item.status === 'gap' && (isNews(item) || !item.cause))
    .map(({ claim, item }) => ({
      ...item,
      file: claim.file,
      source: 'source' in claim && !item.cause && isNews(item) ? claim.source : undefined,
    }));
  const items = order.inScope.map(({ item }) => item).filter((item) => item.status !== 'waived' && isNews(item));
  const statements = items.filter(({ kind }) => kind === 'statement');
  return renderTemplate('prompts/work-order', {
    ...order,
    gaps,
    hasDesign,
    isReminder,
    checks: order.failedChecks.map((check) => describeFailure(check, shownTests)),
    requirements: order.inScope.flatMap(({ claim, item }) =>
      claim.kind === 'requirement' && item.status !== 'waived' && isNews(item)
        ? { name: item.name, text: oneLine(claim.text) }
        : [],
    ),
    examples: items.filter(({ kind, status }) => kind === 'example' && status !== 'gap').map(quote),
    statements: statements.slice(0, SHOWN_STATEMENTS).map(quote),
    moreStatements: Math.max(0, statements.length - SHOWN_STATEMENTS),
    toProve: order.toProve.map(({ item }) => item),
  });
}

function describeFailure({ name, command, reason = 'failed', output, tests = [] }: CheckResult, shownTests: number) {
  const failed = tests.filter((test) => test.status === 'failed');
  const isLong = output.length > SHOWN_OUTPUT_CHARACTERS;
  return {
    name,
    command,
    reason,
    tests: failed.slice(0, shownTests).map((test) => ({
      id: testId(test),
      message: gistOfFailure(test.message ?? ''),
    })),
    moreTests: Math.max(0, failed.length - shownTests),
    output:
      failed.length > 0
        ? ''
        : `${isLong ? '[earlier output left out]\n' : ''}${output.slice(-SHOWN_OUTPUT_CHARACTERS)}`.trim(),
  };
}

function gistOfFailure(message: string): string {
  const { first, last } = SHOWN_LINES;
  const cause = message.includes('[ERR_TEST_FAILURE]') ? message.replace(NODE_WRAPPER, '') : message;
  const lines = cause.split('\n').filter((line) => !RUNNER_FRAME.test(line) && !RULER.test(line));
  return (lines.length > first + last ? [...lines.slice(0, first), '…', ...lines.slice(-last)] : lines).join('\n');
}
