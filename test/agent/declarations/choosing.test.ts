import { expect, test } from 'vitest';
import { build, TEST_IMPORTS, testsOnlyIn } from './harness.ts';

const design = (code) => `# A\n\n## \`src/a.ts\`\n\n\`\`\`ts\n${code}\n\`\`\`\n`;

test('a prompt shows those of the functions beside it that the design speaks of, and the others last', async () => {
  const scaling = (name) => `export function ${name}(n: number): number {\n  return n * 1.2;\n}\n`;
  const files = { 'src/a.ts': scaling('addTax') + scaling('toDollars') };
  const signature = '/** Doubles it, and adds the tax. */\nexport function price(n: number): number;';
  const built = await build(design(signature), files, { price: 'no code' });
  expect(built.prompts.price).toContain('function addTax(n: number): number { ... }');
  expect(built.prompts.price).not.toContain('toDollars');
  expect(built.server.requests.at(-1).prompt).toContain('toDollars');
});

test.each([
  ['The first ones, at most `limit`.', 'items.filter((_, i) => i < limit)'],
  ['All of them, if there are at least `limit`.', 'items.slice(items.length + 1 > limit ? 0 : items.length)'],
])('%j does not change a comparison that the model wrote', async (words, value) => {
  const signature = `/** ${words} */\nexport function pick(items: string[], limit: number): string[];`;
  const pick = `function pick(items: string[], limit: number) {\n  return ${value};\n}`;
  const built = await build(design(signature), {}, { pick });
  expect(built.project.read('src/a.ts')).toContain(value);
});

test.each([
  ["// Orders that await payment\n  return n ? 'Please await approval' : '';", false],
  ['return await n;', true],
  ['return `${await n}`;', true],
])('a function with the body %j is made async: %s', async (body, isAsync) => {
  const label = `function label(n: unknown) {\n  ${body}\n}`;
  const built = await build(design('export function label(n: unknown);'), {}, { label });
  expect(built.project.read('src/a.ts')).toContain(`export ${isAsync ? 'async ' : ''}function label`);
});

test('a source file whose name ends like a test is built', async () => {
  const text = '# A\n\n## `src/ab-test.ts`\n\n```ts\nexport function bucket(n: number): number;\n```\n';
  const built = await build(text, {}, { bucket: 'function bucket(n: number) {\n  return n % 2;\n}' });
  expect(built.gaps).toEqual([]);
});

test('the comments that a design gives as the bodies of methods are not left lying in the class', async () => {
  const methods = ['up', 'down'].map(
    (name) => `    def ${name}(self, n: int) -> int:\n        # Goes ${name}\n\n        # by one.`,
  );
  const text = `# A\n\n## \`a.py\`\n\n\`\`\`python\nclass Stairs:\n${methods.join('\n\n')}\n\`\`\`\n`;
  const replies = {
    up: 'def up(self, n: int) -> int:\n    return n + 1',
    down: 'def down(self, n: int) -> int:\n    return n - 1',
  };
  const built = await build(text, {}, replies);
  expect(built.gaps).toEqual([]);
  expect(built.project.read('a.py')).not.toContain('#');
});

test("a prompt holds the general sentence that explains the words of a function's name", async () => {
  const general = 'Helpers for dates. They are pure. Monday to Friday are working days. Nothing is cached.';
  const text = design('export function isWorkingDay(day: string): boolean;').replace('# A', `# A\n\n${general}`);
  const { prompts } = await build(text, {}, { isWorkingDay: 'no code' });
  expect(prompts.isWorkingDay).toContain('Monday to Friday');
  expect(prompts.isWorkingDay).not.toContain('cached');
});

test('a test that reaches a function only through older code judges its samples too', async () => {
  const files = {
    ...testsOnlyIn('sums.test.js'),
    'sums.js': 'export function distinctTotal(list) {\n  return total(new Set(list));\n}\n',
    'sums.test.js': `${TEST_IMPORTS}import { distinctTotal, total } from './sums.js';
test('adds', () => assert.equal(total([1, 2]), 3));
test('counts each once', () => assert.equal(distinctTotal([2, 2, 5]), 7));\n`,
  };
  files['pdca.yaml'] += 'proof: none\n';
  const total = ['numbers', '[...numbers]'].map(
    (list) => `function total(numbers) {\n  return ${list}.reduce((sum, each) => sum + each, 0);\n}`,
  );
  const built = await build('# Sums\n\n## `sums.js`\n\n- `total(numbers)`: their sum.\n', files, { total });
  expect(built.outcomes).toEqual(['total: fails 1 of 2 tests', 'total: passes 2 tests']);
  expect(built.verdict.passed).toBe(true);
});
