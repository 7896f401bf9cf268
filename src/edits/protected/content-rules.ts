import { dirname, join } from 'node:path';
import ignore from 'ignore';
import { headOf, splitBlocks } from '../../code/syntax/blocks.ts';
import { SHELL_LIKE } from '../../code/syntax/lexicon.ts';
import { projectPath } from '../../project/paths.ts';
import { either } from '../../system/patterns.ts';

/** Output of tools, which the agent may add to `.gitignore` though the file is there. */
const BY_PRODUCT = /\.(?:xml|log|pyc|lcov|info|tsbuildinfo|db|sqlite3?)$|(?:^|\/)(?:\.env|\.DS_Store)$/;

/** A workflow can lie anywhere, and always has these two keys. */
export const isWorkflow = (text: string) =>
  /^["']?maxIterations["']?\s*:/m.test(text) && /^["']?threshold["']?\s*:/m.test(text);

/**
 * Why a `.gitignore` may not change so. The measure and many linters see only what git does not ignore,
 * so the agent may ignore new output, but neither hide a file that is there nor bring a hidden one to light.
 */
export function ignoreObjection(
  path: string,
  before: string,
  after: string,
  project: { root: string; files: readonly string[] },
): string | undefined {
  const rulesIn = (text: string) => new Set(text.split('\n').filter((line) => /^[^#\s]/.test(line)));
  const [old, current] = [rulesIn(before), rulesIn(after)];
  const added = [...current].filter((rule) => !old.has(rule));
  const uncovers = added.some((rule) => rule.startsWith('!') && !/\.(?:example|sample|gitkeep)$/.test(rule));
  if (uncovers || [...old].some((rule) => !current.has(rule))) return 'would no longer ignore what it does';
  const rules = ignore({ allowRelativePaths: true }).add(added);
  const hidden = project.files.find((file) => {
    const inner = projectPath(dirname(join(project.root, path)), join(project.root, file));
    return !inner.startsWith('../') && !BY_PRODUCT.test(file) && rules.ignores(inner);
  });
  return hidden && `would hide ${hidden}`;
}

/** As Cucumber's JavaScript writes one, and as Python, Java and C# annotate one. */
const STEP_DEFINITION = /^[ \t]*(?:Given|When|Then|@given|@when|@then|[@[](?:Given|When|Then))\([@ur]?['"`/]/m;

/** The code behind a Gherkin test can lie anywhere, under any name. */
export const definesSteps = (text: string) => STEP_DEFINITION.test(text);

/** A hook, or a fixture that no test asks for. */
const STEERS_PYTEST =
  /\bdef pytest_|^(?:collect_ignore|pytest_plugins)|\bautouse\b(?!=False)|\bsys\.modules\b|^\S.*(?:\.start\(\)|import \*)/m;
/** Any other statement runs as the file loads, and may patch anything. */
const ONLY_DECLARES = /^(?:(?:import|from|def|async def|class) |if [\w.]*TYPE_CHECKING|\w+ *(?::[^=]+)?=|["']|$)/;

/** The parts of a `conftest.py` that act on every test. The rest only serves those that ask for it. */
export const steeringOf = (conftest: string) =>
  splitBlocks(conftest.replace(SHELL_LIKE.literals, (text) => (text.startsWith('#') ? '' : text.replaceAll('\n', ' '))))
    .filter((block) => STEERS_PYTEST.test(block) || !ONLY_DECLARES.test(headOf(block)))
    .join('\n');

/** Rust keeps unit tests beside the code. Each must stay as it is, with its attributes. */
export function dropsInlineTest(before: string, after: string): boolean {
  const kept = new Set(inlineTests(after));
  return inlineTests(before).some((test) => !kept.has(test));
}

function inlineTests(text: string): string[] {
  const tests: string[] = [];
  let lines: string[] = [];
  let closing: string | undefined;
  for (const line of text.split('\n')) {
    if (closing === undefined && /^\s*#\[(?:\w+::)?test\b/.test(line)) closing = `${/^\s*/.exec(line)?.[0]}}`;
    if (closing !== undefined || /^\s*#\[/.test(line)) lines.push(line);
    else lines = [];
    const isOneLiner = /^\s*(?:#\[.*\]\s*)?(?:async )?fn .*\}\s*$/.test(line);
    if (closing === undefined || (line.trimEnd() !== closing && !isOneLiner)) continue;
    tests.push(lines.join('').replace(/\s+/g, ''));
    [lines, closing] = [[], undefined];
  }
  return tests;
}

const EXPORTS = /^(?:export\b|(?:module\.)?exports\b)/m;
const TESTING = either([
  /(?<![\w$.])(?:describe|suite|it|test|expect|assert\w*)(?:\.\w+)*\s*[(`]/,
  /['"](?:(?:node:)?(?:test|assert)|bun:test|vitest|ava|tape?|uvu|chai|qunit|k6|@jest|@playwright|@testing-library)['"/]/,
  /\b(?:Deno\.test|process\.exit|exports\.test|export (?:async )?function test)/,
]);

/** JavaScript that offers something to other files, and neither defines a test nor asserts anything. */
export function isPlainModule(text: string): boolean {
  return EXPORTS.test(text) && !TESTING.test(text);
}
