import { expect, test } from 'vitest';
import { build, fenced, TEST_IMPORTS, testsOnlyIn } from './harness.ts';

const ESM = { 'package.json': '{ "type": "module" }', 'pdca.yaml': 'proof: none\n' };

test('where not all examples have room, the next sample is shown the one that fails', async () => {
  const rows = Array.from({ length: 40 }, (_, days) => `  - \`fine(${days})\` → \`${Math.min(days * 20, 760)}\``);
  const design = `# Fines\n\n## \`src/fines.js\`\n\n- \`fine(days)\`: 20 cents a day, up to a ceiling.\n${rows.join('\n')}\n`;
  const fine = ['days * 20', 'Math.min(days * 20, 760)'].map((value) => `function fine(days) {\n  return ${value};\n}`);
  const { server, verdict } = await build(design, ESM, { fine });
  expect(server.requests.map(({ prompt }) => prompt.includes('fine(39)'))).toEqual([false, true]);
  expect(verdict.passed).toBe(true);
});

test('the prompt stays as it is while it holds the examples that fail', async () => {
  const rows = Array.from({ length: 40 }, (_, days) => `  - \`fine(${days})\` → \`${days === 3 ? 0 : days * 20}\``);
  const design = `# Fines\n\n## \`src/fines.js\`\n\n- \`fine(days)\`: 20 cents a day, but the third is free.\n${rows.join('\n')}\n`;
  const fine = ['days * 20', 'days % 40 - 3 ? days * 20 : 0'].map(
    (value) => `function fine(days) {\n  return ${value};\n}`,
  );
  const { requests } = (await build(design, ESM, { fine })).server;
  expect(requests[1].messages[0]).toEqual(requests[0].messages[0]);
});

test('in a large file, a function that has a plain word of the design for its name is shown only late', async () => {
  const design =
    '# Ends\n\n## `src/ends.js`\n\n- `tail(items)`: the last two, by `slice`.\n  - `tail([1, 2, 3])` → `[2, 3]`\n';
  const names = ['last', 'slice', ...Array.from({ length: 30 }, (_, at) => `other${at}`)];
  const files = {
    ...ESM,
    'src/ends.js': names.map((name) => `export function ${name}(a) {\n  return a.at(0);\n}\n`).join(''),
  };
  const { server } = await build(
    design,
    files,
    { tail: 'function tail(items) {\n  return items.slice(2);\n}' },
    { maxIterations: 1 },
  );
  const shown = server.requests.map(({ prompt }) => prompt.match(/function \w+(?=\(a\))/g));
  expect([shown[0], shown[9]]).toEqual([['function slice'], ['function last', 'function slice']]);
});

test("another file's namesake is not shown", async () => {
  const design = '# Ends\n\n## `src/ends.js`\n\n- `tail(items)`: the last two.\n  - `tail([1, 2, 3])` → `[2, 3]`\n';
  const files = {
    ...ESM,
    'src/ends.js': '',
    'src/pipes.js': "import * as ends from './ends.js';\nexport const tail = curry(ends.tail);\n",
  };
  const { prompts } = await build(design, files, { tail: 'function tail(items) {\n  return items.slice(-2);\n}' });
  expect(prompts.tail).not.toContain('curry');
});

test('a long table of cases gets a share of the room beside the examples', async () => {
  const design = '# Fines\n\n## `src/fines.js`\n\n- `fine(days)`: 20 cents a day.\n  - `fine(3)` → `60`\n';
  const rows = Array.from({ length: 60 }, (_, days) => `  assert.equal(fine('${days}'), ${days * 20});`);
  const test = `${TEST_IMPORTS}import { fine } from '../src/fines.js';\ntest('texts', () => {\n${rows.join('\n')}\n});\n`;
  const fine = 'function fine(days) {\n  return days * 20;\n}';
  const { prompts } = await build(
    design,
    { ...testsOnlyIn('test/fines.test.js'), 'test/fines.test.js': test },
    { fine },
  );
  expect(prompts.fine.match(/fine\('?\d+/g).sort()).toEqual([
    "fine('0",
    "fine('12",
    "fine('24",
    "fine('36",
    "fine('48",
    'fine(3',
  ]);
});

test('a reply that goes round in circles within a line is given up', async () => {
  const design = '# Ends\n\n## `src/ends.js`\n\n- `bare(text)`: without colons.\n  - `bare("a:")` → `"a"`\n';
  const circles = { text: `\`\`\`js\nfunction bare(text) {\n  return text${'.replace(":", "")'.repeat(40)}` };
  const { outcomes } = await build(design, ESM, {
    bare: [circles, 'function bare(text) {\n  return text.replaceAll(":", "");\n}'],
  });
  expect(outcomes).toEqual(['bare: it repeats itself', 'bare: passes 1 test']);
});

test("a neighbour is shown for the design's words, and not for the assertion's", async () => {
  const design = '# Sums\n\n## `src/sums.js`\n\n- `dot(a, b)`: the sum of the products.\n  - `dot([2], [3])` → `6`\n';
  const neighbours = ['equal', 'product'].map((name) => `export function ${name}(items) {\n  return items.at(0);\n}\n`);
  const dot = 'function dot(a, b) {\n  return a.reduce((sum, each, at) => sum + each * b[at], 0);\n}';
  const { prompts } = await build(design, { ...ESM, 'src/sums.js': neighbours.join('') }, { dot });
  expect(prompts.dot.match(/function \w+/g)).toEqual(['function product']);
});

test('existing code is shown whole, with its sentence, where the design speaks of it in plain words', async () => {
  const general = 'Radio helpers. They are pure.\n\n`src/radio.js` already has `steps(volume)`, which gives 0 to 5.';
  const design = `# Radio\n\n${general}\n\n## \`src/radio.js\`\n\n- \`gauge(level)\`: one star for each step.\n`;
  const steps = 'export function steps(volume) {\n  return Math.ceil(volume / 20);\n}\n';
  const { prompts } = await build(design, { ...ESM, 'src/radio.js': steps });
  expect(prompts.gauge).toContain('return Math.ceil(volume / 20);');
  expect(prompts.gauge).toContain('which gives 0 to 5');
});

test('a constant that only the opening words of the design name is shown', async () => {
  const design =
    '# Week\n\nCounting with the `DAYS` of the week.\n\n## `src/week.js`\n\n- `gap(from, to)`: how far apart.\n';
  const { prompts } = await build(design, { ...ESM, 'src/week.js': "export const DAYS = ['Mo', 'Tu'];\n" });
  expect(prompts.gap).toContain("DAYS = ['Mo', 'Tu']");
});

test("a method is told what its constructor's notes say of a field, and not their other rules", async () => {
  const [fields, errors] = ['`days` lists the days of each loan.', 'Throws a `RangeError` if `size` is negative.'];
  const design = `# Desk\n\n## \`src/desk.js\`\n\n### \`new Desk(size)\`\n\n${fields} ${errors}\n\n### \`total()\`\n\nTheir sum.\n`;
  const made =
    "constructor(size) {\n  if (size < 0) throw new RangeError('size');\n  this.size = size;\n  this.days = [];\n}";
  const test = "import { Desk } from '../src/desk.js';\ntest('a', () => assert.equal(new Desk(1).total(), 0));\n";
  const { prompts } = await build(design, { ...ESM, 'test/desk.test.js': test }, { constructor: made });
  expect(prompts.total).toContain(fields);
  expect(prompts.total).not.toContain(errors);
});

test('a sentence on a parameter is shown, though its name is a filler word', async () => {
  const design =
    '# Rods\n\nFor rods. They are pure. `a` is in inches.\n\n## `src/rods.js`\n\n- `join(a, b)`: their sum.\n';
  expect((await build(design, ESM)).prompts.join).toContain('in inches');
});

test.each([
  ['new Desk()', '`constructor()`'],
  ['new Desk(3)', '`constructor`'],
])('where a test makes %s, the model is asked for %s and told what a new one is like', async (made, asked) => {
  const design =
    '# Desk\n\n## `src/desk.js`\n\nFor loans. Exports the class `Desk`. Not shared. A new one is empty.\n\n- `count()`: how many.\n';
  const test = `import { Desk } from '../src/desk.js';\ntest('a', () => assert.equal(${made}.count(), 0));\n`;
  const { prompts } = await build(design, { ...ESM, 'test/desk.test.js': test });
  expect(prompts.constructor).toContain(`constructor ${asked} of`);
  expect(prompts.constructor).toContain('A new one is empty');
});

test('a code block that is only an example is shown once', async () => {
  const example = fenced('const days = 3;\nfine(days) // => 60', 'js');
  const design = `# Fines\n\n## \`src/fines.js\`\n\n- \`fine(days)\`: 20 cents a day.\n\n${example}\n`;
  const { prompts } = await build(design, { 'package.json': '{ "type": "module" }' });
  expect(prompts.fine.match(/60/g)).toHaveLength(1);
});

test.each(['Example:\n', 'Examples::\n\n'])(
  "a docstring's %j goes with the session that it announces",
  async (label) => {
    const docstring = `"""Twice the days.\n\n    ${label}        >>> fee(3)\n        6\n    """`;
    const design = `# Fees\n\n## \`fees.py\`\n\n\`\`\`python\ndef fee(days):\n    ${docstring}\n\`\`\`\n`;
    const built = await build(design, { 'pdca.yaml': 'proof: none\n' }, { fee: 'def fee(days):\n    return days * 2' });
    expect(built.prompts.fee).toContain('`fee(days)`. Twice the days.\n');
  },
);

test('a docstring keeps its emphasis and a session that cannot be run, and loses its markup', async () => {
  const lines = [
    'Like :func:`int`, of',
    '*days* twice.',
    '',
    '>>> fee(1) + fee(2)',
    '6',
    '',
    '.. versionadded:: 1.0',
    '',
  ];
  const design = `# Fees\n\n## \`fees.py\`\n\n\`\`\`python\ndef fee(days):\n    """${lines.join('\n    ')}"""\n\`\`\`\n`;
  const built = await build(design, { 'pdca.yaml': 'proof: none\n' }, { fee: 'def fee(days):\n    return days * 2' });
  expect(built.prompts.fee).toContain('Like `int`, of *days* twice.\n```\n>>> fee(1) + fee(2)\n6\n```');
  expect(built.prompts.fee).not.toContain('version');
});
