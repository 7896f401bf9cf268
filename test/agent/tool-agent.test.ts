import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createToolAgent } from '../../src/agent/tool-agent.ts';
import { parseJunit } from '../../src/checks/junit.ts';
import { readText } from '../../src/system/text.ts';
import { call, recordingCaller, scriptedModel, toolResults } from '../research/support.ts';
import { createProject } from '../support/project.ts';

const CART = 'export function keep() {\n  return 1;\n}\n\nexport function old() {\n  return 1;\n}\n';
const TESTS = "test('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n";

const finding = (name, status, more = {}) => ({
  claim: { id: name, kind: 'function', name, section: [], line: 1, file: 'cart.js', ...more },
  item: { kind: 'function', name, status, reason: 'it is missing', design: { line: 1 }, evidence: [] },
});

async function work(script, { findings = [finding('add', 'gap')], verifier } = {}) {
  const project = createProject({ 'cart.js': CART, 'cart.test.js': TESTS, 'notes.md': 'Mine.\n' });
  const workspace = {
    root: project.root,
    list: () => ['cart.js', 'cart.test.js', 'notes.md'],
    read: (path) => readText(project.path(path)),
    refusal: (path) => (path === 'cart.test.js' ? 'it is an existing test' : undefined),
    write: (path, text) => project.write({ [path]: text }),
    remove: (path) => rmSync(project.path(path)),
  };
  const design = { path: 'design.md', text: 'add sums two numbers.', blocks: [] };
  const order = {
    feature: 'cart',
    design,
    findings,
    inScope: findings,
    testFiles: ['cart.test.js'],
    failedChecks: [],
    withoutUnrelated: (check) => [check],
    attempt: 1,
    setbacks: [],
    toProve: [],
    written: [],
  };
  const model = scriptedModel(script);
  const report = await createToolAgent(model).work({
    order,
    workspace,
    verifier: { measure: async () => [], rateOf: () => 0, runTests: async () => [], ...verifier?.(project) },
    caller: recordingCaller(),
    trace: () => {},
  });
  return { project, model, report };
}

const write = (path, content) => call('write_file', { path, content });
const edit = (old_text, new_text) => call('edit_file', { path: 'cart.js', old_text, new_text });

test('is shown what still fails, mends it, and reports what has little test behind it', async () => {
  const wrong = `${CART}\nexport function add(a, b) {\n  return a - b;\n}\n\nfunction helper() {\n  return 2;\n}\n`;
  const failure = { name: 'test', command: 'npm test', passed: false, output: 'expected -1 to be 3' };
  const verifier = (project) => ({
    runTests: async () => (project.read('cart.js').includes('a + b') ? [] : [failure]),
  });
  const script = [
    write('cart.js', wrong),
    'Done.',
    edit('10|   return a - b;', '10|   return a + b; // $&'),
    'Mended.',
  ];
  const { project, model, report } = await work(script, { verifier });
  expect(model.requests[0].messages[1].content).toMatch(/add sums two numbers.*function `add`/s);
  expect(model.requests[2].messages.at(-1).content).toContain('expected -1 to be 3');
  expect(project.read('cart.js')).toBe(wrong.replace('a - b;', () => 'a + b; // $&'));
  expect(report).toMatchObject({ answer: 'Mended.' });
  expect(report.written).toEqual([
    { name: 'add', file: 'cart.js', assertions: 1 },
    { name: 'helper', file: 'cart.js', assertions: 0 },
  ]);
});

test('a bad edit never reaches the disk, and the model learns why', async () => {
  const { project, model } = await work(
    [
      write('cart.js', `${CART}export function add( {`),
      write('cart.js', `${CART}// ... rest of the code\n`),
      write('cart.js', 'export function add() {\n  return 1;\n}\n'),
      call('delete_file', { path: 'cart.js' }),
      edit('return 1;', 'return 2;'),
      edit('export function kep() {', ''),
      call('delete_file', { path: 'notes.md' }),
      write('cart.js', `${CART}export function add(a, b) {\n  return 3;\n}\n`),
      write('cart.test.js', ''),
      write('../outside.js', ''),
      write('.env', 'A=1'),
      'I give up.',
    ],
    { findings: [] },
  );
  const reasons = [
    /syntax error/,
    /leaves out code/,
    /drops keep, old/,
    /drops keep, old/,
    /occurs 2 times/,
    /like line 1/,
    /nothing asks for its removal/,
    /add only repeats what the tests expect/,
    /existing test/,
    /outside/,
    /secrets/,
  ];
  expect(toolResults(model)).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
  expect([project.read('cart.js'), project.read('cart.test.js'), project.has('.env')]).toEqual([CART, TESTS, false]);
});

test('may drop what the design removes or moves, and what it added itself', async () => {
  const findings = [finding('old', 'gap', { removed: true }), finding('keep', 'gap', { file: 'other.js' })];
  const script = [
    write('tmp.js', 'export const a = 1;\n'),
    call('delete_file', { path: 'tmp.js' }),
    write('cart.js', ''),
    'Done.',
  ];
  const { model } = await work(script, { findings });
  expect(toolResults(model)).toEqual(['Created tmp.js.', 'Deleted tmp.js.', 'Changed cart.js.']);
});

test('a model that only talks is nudged once, and one that is cut off is told to edit less', async () => {
  const { model } = await work([{ text: 'export fun', cutOff: true }, 'Here is the code.'], { findings: [] });
  const said = model.requests.at(-1).messages.filter(({ role }) => role === 'user');
  expect(said.slice(1).map(({ content }) => content.split('.')[0])).toEqual([
    expect.stringContaining('cut off'),
    'No file has changed',
  ]);
});

test('a long failure keeps its last lines, where Python names the error', async () => {
  const message = `def test_add():\n${'    frame\n\n'.repeat(30)}E   NameError: name 'total' is not defined`;
  const tests = [{ name: 'test_add', suite: '', status: 'failed', message }];
  const verifier = () => ({
    runTests: async () => [{ name: 'test', command: 'pytest', passed: false, output: '', tests }],
  });
  const { model } = await work([edit('', 'export const add = (a, b) => total(a, b);'), 'Done.', 'Done.'], { verifier });
  expect(model.requests.at(-1).messages.at(-1).content).toMatch(/def test_add.*….*NameError/s);
});

test("node:test's failure is shown once, with its place and without the error's fields", async () => {
  const said = 'Expected values to be strictly equal:\n\n4 !== 3\n';
  const details = `[Error [ERR_TEST_FAILURE]: ${said}] {
  code: 'ERR_TEST_FAILURE',
  cause: AssertionError [ERR_ASSERTION]: ${said}
      at TestContext.test (cart.test.js:2:3)
      at Test.run (node:internal/test_runner/test:796:25) {
    actual: 4,
    operator: 'strictEqual'
  }
}`;
  const failure = `<failure message="${said.replaceAll('\n', '')}">${details}</failure>`;
  const tests = parseJunit(`<testsuites><testcase name="adds">${failure}</testcase></testsuites>`);
  const verifier = () => ({
    runTests: async () => [{ name: 'test', command: 'node', passed: false, output: '', tests }],
  });
  const { model } = await work([edit('', 'export const add = (a, b) => a + b + 1;'), 'Done.', 'Done.'], { verifier });
  expect(model.requests.at(-1).messages.at(-1).content.split('```')[1]).toBe(
    '\nAssertionError [ERR_ASSERTION]: Expected values to be strictly equal:\n4 !== 3\n      at TestContext.test (cart.test.js:2:3)\n',
  );
});
