import { expect, test } from 'vitest';
import { cycle } from '../../src/index.ts';
import { startModelServer } from '../support/model-server.ts';
import { createProject } from '../support/project.ts';
import { NODE_TESTS, TEST_IMPORTS } from './declarations/harness.ts';

const OLD = "import { join } from 'node:path';\n\nexport function label(cents) {\n  return join('c', cents);\n}\n";
const FEE = 'export function fee(days) {\n  return days * 20;\n}';
const CART = 'export class Cart {\n  size() {\n    return 0;\n  }\n}\n';
const fenced = (code, tag = 'js') => `\`\`\`${tag}\n${code}\n\`\`\``;

async function build(script, options = {}) {
  const { code = OLD, design = 'export function fee(days);', model = 'test-model', intro = '', files } = options;
  const project = createProject({
    'docs/02-design/features/fee.design.md': `${intro}\n\n## \`src/fee.js\`\n\n${fenced(`/** 20 cents a day. */\n${design}`)}\n`,
    'src/fee.js': code,
    'package.json': '{ "type": "module" }',
    // So that no request to a capable model is for a rival.
    ...(model === 'test-model' && { 'pdca.yaml': 'proof: none\n' }),
    ...files,
  });
  const { url, requests } = await startModelServer(script, { models: [model] });
  const { features } = await cycle('do', 'fee', { cwd: project.root, url, capable: true });
  return { project, code: project.read('src/fee.js'), requests, verdict: features[0] };
}

test.each([
  ['code', `Add this:\n${fenced(FEE)}\nUse it so:\n${fenced('const due = fee(2);')}`],
  ['the whole file', fenced(`// src/fee.js\n${OLD}\n${FEE}`)],
  ['code with no fence', `# src/fee.js\n\n${FEE}`],
  ['code with neither fence nor path', FEE],
  ['numbered lines', fenced(FEE.replace(/^/gm, '7 | '))],
  ['a diff', fenced(`--- a/src/fee.js\n+++ b/src/fee.js\n@@ -1 +1 @@\n }\n+\n${FEE.replace(/^/gm, '+')}`, 'diff')],
  ['search and replace', `fee.js\n<<<<<<< SEARCH\n}\n=======\n}\n\n${FEE}\n>>>>>>> REPLACE`],
])('%s with no tool call is an edit, and needs no second request', async (_, reply) => {
  const { code, requests } = await build([reply]);
  expect([code, requests.length]).toEqual([`${OLD}\n${FEE}\n`, 1]);
});

test('a method joins its class, with its helper and its import', async () => {
  const reply =
    "import { hash } from 'node:crypto';\nconst WAY = 'md5';\nclass Cart {\n  id(n) {\n    return hash(WAY, n);\n  }\n}";
  const { code } = await build([fenced(reply)], { code: CART, design: 'export class Cart {\n  id(n);\n}' });
  expect(code).toMatch(/^import { hash }.*const WAY.*export class Cart {\n {2}size.*\n {2}id\(n\) {\n {4}return hash/s);
});

test('a reply that repeats the file loses none of its comments, and a shortened quote changes nothing', async () => {
  const audit = 'export function audit(log) {\n  if (!log) throw new Error();\n  return log;\n}\n';
  const code = `// Licensed to all.\n\n${OLD}\n${audit}`;
  for (const quote of [audit, audit.replace(/ {2}if.*\n/, '')]) {
    expect((await build([fenced(`${OLD}\n${quote}\n${FEE}`)], { code })).code).toBe(`${code}\n${FEE}\n`);
  }
});

test('a shortened quote of a method leaves its class alone', async () => {
  const add = '  add(n) {\n    check(n);\n    return n;\n  }\n';
  const code = CART.replace('  size', `${add}$&`);
  const reply = `export class Cart {\n${add.replace(/.*check.*\n/, '')}}\n${FEE}`;
  expect((await build([fenced(reply)], { code })).code).toBe(`${code}\n${FEE}\n`);
});

test('a whole file that drops a comment keeps its new statements', async () => {
  const whole = `${OLD}\n${FEE}\nglobalThis.fee = fee;`;
  expect((await build([fenced(whole)], { code: `${OLD}// TODO: fee\n` })).code).toBe(`${whole}\n`);
});

test('a diff that makes a file leaves its namesake in another folder alone', async () => {
  const reply = `${fenced(FEE)}\n${fenced('--- /dev/null\n+++ b/rate.js\n@@ -0,0 +1 @@\n+export const B = 2;', 'diff')}`;
  const { project } = await build([reply], { files: { 'src/rate.js': 'export const A = 1;\n' } });
  expect(['src/rate.js', 'rate.js'].map(project.read)).toEqual(['export const A = 1;\n', 'export const B = 2;\n']);
});

test('after an edit with a tool, a diff is applied unless it only quotes that', async () => {
  const tax = 'export function tax(cents) {\n  return cents / 10;\n}';
  const write = { name: 'write_file', arguments: { path: 'src/fee.js', content: `${OLD}${FEE}\n` } };
  const diffs = [FEE, tax].map((code) => fenced(code.replace(/^/gm, '+'), 'diff'));
  const design = 'export function fee(days);\nexport function tax(cents);';
  expect((await build([{ toolCalls: [write] }, diffs.join('\n')], { design })).code).toBe(`${OLD}${FEE}\n${tax}\n`);
});

test('a function that is made by a call needs proof like any other', async () => {
  const made = 'const times = (rate) => (days) => days * rate;\nexport const fee = times(7);';
  const { verdict } = await build([fenced(made)], { files: { 'pdca.yaml': '' } });
  expect(verdict).toMatchObject({ built: true, passed: false, unproven: [expect.anything()] });
});

test('the model is told why its edit was refused', async () => {
  const diff = fenced('-export function lable(cents) {\n+export function fee(cents) {', 'diff');
  const { code, requests } = await build([diff, fenced(FEE.replace('20', '')), fenced(FEE)]);
  expect(requests.slice(1).map(({ messages }) => messages.at(-1).content)).toEqual([
    expect.stringContaining('is like line 3'),
    expect.stringContaining('src/fee.js was not changed: it has a syntax error'),
  ]);
  expect(code).toContain(FEE);
});

test('a small model gets a short prompt that only grows, and goes on stepwise when its tools lead nowhere', async () => {
  const script = ({ tools }, index) =>
    tools ? { toolCalls: [{ name: 'grep', arguments: { pattern: `x${index}` } }] } : fenced(FEE);
  const { code, requests } = await build(script, { model: 'smol-3b' });
  expect(code).toContain(FEE);
  const withTools = requests.filter(({ tools }) => tools);
  const [first, last] = [withTools[0], withTools.at(-1)];
  expect(withTools).toHaveLength(5);
  expect(first.tools.map((tool) => tool.function.name)).toEqual(['grep', 'read_file', 'list_dir']);
  expect([last.tools, last.messages.slice(0, 2)]).toEqual([first.tools, first.messages]);
  expect(first.prompt).toContain(OLD);
  expect(first.prompt.match(/20 cents a day/g)).toHaveLength(1);
});

test('a small model is stopped after its first call, and after its code', async () => {
  const grep = (pattern) => JSON.stringify({ name: 'grep', arguments: { pattern } });
  const afterwards = `${'It is a simple function. '.repeat(20)}\n${fenced(FEE.replace('20', '99'))}`;
  const script = [
    `${grep('label')}\n${grep('join')}`,
    `${fenced('src/fee.js')}\nsrc/fee.js\n${'Here it is. '.repeat(20)}\n${fenced(FEE)}\n${afterwards}`,
  ];
  const { code, requests } = await build(script, { model: 'smol-3b' });
  expect(requests[1].messages.filter(({ role }) => role === 'tool')).toHaveLength(1);
  expect(code).toBe(`${OLD}\n${FEE}\n`);
});

test("a small model's code is compared with rivals, as the stepwise agent's is", async () => {
  const script = ({ tools }) =>
    `src/fee.js\n${fenced(tools ? FEE : FEE.replace('days * 20', 'Math.min(days, 9) * 20'))}`;
  const design = 'export function fee(days); // fee(2) → 40';
  const { code, verdict } = await build(script, { model: 'smol-3b', design });
  expect(code).toContain(FEE);
  expect(verdict.questions).toMatchObject([{ call: 'fee(20)', results: ['400', '180'] }]);
});

test('a model that sends the same code again is not asked a third time', async () => {
  const design = 'export function fee(days); // fee(2) → 50';
  const { requests } = await build(() => fenced(FEE), { design });
  expect(requests.filter(({ tools }) => tools)).toHaveLength(2);
});

test.each([
  ['no export', 'function fee(days) {\n  return days * RATE;\n}'],
  [
    'CommonJS',
    "const { RATE } = require('./rate.js');\n\nfunction fee(days) {\n  return days * RATE;\n}\n\nmodule.exports = { fee };",
  ],
  ['a copy of a constant', 'const RATE = 20;\n\nexport function fee(days) {\n  return days * RATE;\n}'],
])('a new file with %s gets the imports and exports that it needs', async (_, reply) => {
  const files = { 'src/rate.js': 'export const RATE = 20;\n' };
  const { code, requests } = await build([fenced(reply)], { code: '', files, intro: 'It uses `RATE`.' });
  expect(code).toBe("import { RATE } from './rate.js';\n\nexport function fee(days) {\n  return days * RATE;\n}\n");
  expect(requests.map(({ prompt }) => prompt.includes(files['src/rate.js']))).toEqual([true]);
});

test('a constant that only shares its name with one elsewhere stays', async () => {
  const files = { 'src/rate.js': 'export const RATE = 20;\nexport const LIMIT = 5000;\n' };
  const reply = 'const LIMIT = 100;\n\nexport function fee(days) {\n  return Math.min(days * RATE, LIMIT);\n}';
  const { code } = await build([fenced(reply)], { code: '', files, intro: 'It uses `RATE`.' });
  expect(code).toBe(`import { RATE } from './rate.js';\n\n${reply}\n`);
});

const TEMPLATE = "export const config = `\nconst { base } = require('./base.js');\nmodule.exports = base;\n`;\n";
test.each([
  ["the user's string", TEMPLATE, FEE, {}],
  ["the model's string", '', `${TEMPLATE}\n${FEE}`, {}],
  [
    'a CommonJS package inside the project',
    "const { pad } = require('./pad.js');\n\nexports.label = (text) => pad(text);\n",
    FEE.replace('export ', ''),
    { 'src/package.json': '{}' },
  ],
])('a require in %s stays', async (_, before, reply, files) => {
  const { code } = await build([fenced(reply)], { code: before, files });
  expect(code).toContain(before || TEMPLATE);
  expect(code).toContain('days * 20');
});

test('a private function stays so where a test imports its namesake from a library', async () => {
  const own = 'function format(text) {\n  return text;\n}\n';
  const files = { 'test/fee.test.js': "import { format } from 'node:util';\nimport { fee } from '../src/fee.js';\n" };
  const { code } = await build([fenced(FEE)], { code: own, files });
  expect(code).toBe(`${own}\n${FEE}\n`);
});

test('a second try that gains nothing is taken back, and the next is on another suspect', async () => {
  const design = 'export function fee(days);\nexport function tax(cents);\n// tax(fee(5)) → 10';
  const tax = (value) => `export function tax(cents) {\n  return ${value};\n}`;
  const script = ({ prompt }) => {
    const asked = /Write only `(\w+)`/.exec(prompt)?.[1];
    return fenced({ fee: FEE.replace('20', '21'), tax: tax('cents / 10') }[asked] ?? `${FEE}\n\n${tax('cents / 7')}`);
  };
  const { code, requests } = await build(script, { model: 'smol-3b', design, files: { 'pdca.yaml': 'proof: none\n' } });
  expect(code).toBe(`${OLD}\n${FEE}\n\n${tax('cents / 10')}\n`);
  expect(requests.map(({ prompt }) => /Write only `(\w+)`/.exec(prompt)?.[1])).toEqual([undefined, 'fee', 'tax']);
});

test("a small model's code that keeps the tests from loading is taken back for the stepwise agent", async () => {
  const test = `${TEST_IMPORTS}import { fee } from '../src/fee.js';\ntest('fee', () => assert.equal(fee(2), 40));\n`;
  const files = { ...NODE_TESTS, 'test/fee.test.js': test };
  const broken = `import { rate } from './nowhere.js';\n\n${FEE}`;
  const script = ({ prompt }) => fenced(prompt.includes('Write the JavaScript function') ? FEE : broken);
  const { code } = await build(script, { model: 'smol-3b', files });
  expect(code).toBe(`${OLD}\n${FEE}\n`);
});

test('a small model starts over on the function that fails, without its failed code, and keeps the other', async () => {
  const design = 'export function fee(days); // fee(2) → 40\nexport function tax(cents); // tax(10) → 1';
  const tax = (value) => `export function tax(cents) {\n  return ${value};\n}`;
  const script = [
    `src/fee.js\n${fenced(`${FEE}\n\n${tax('cents / 7')}`)}`,
    fenced(tax('cents / 8')),
    fenced(`${tax('cents / 10')}\n\n${FEE.replace('20', '99')}`),
  ];
  const { code, requests } = await build(script, { model: 'smol-3b', design, files: { 'pdca.yaml': 'proof: none\n' } });
  expect(code).toBe(`${OLD}\n${FEE}\n\n${tax('cents / 10')}\n`);
  expect(requests.map(({ prompt }) => /Write only `(\w+)`/.exec(prompt)?.[1])).toEqual([undefined, 'tax', 'tax']);
  expect(requests.filter(({ prompt }) => prompt.includes('cents / '))).toEqual([]);
});
