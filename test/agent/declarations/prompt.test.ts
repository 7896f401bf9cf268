import { expect, test } from 'vitest';
import { build } from './harness.ts';

const ESM = { 'package.json': '{ "type": "module" }', 'pdca.yaml': 'proof: none\n' };

test('where not all examples have room, the next sample is shown the one that fails', async () => {
  const rows = Array.from({ length: 40 }, (_, days) => `  - \`fine(${days})\` → \`${Math.min(days * 20, 760)}\``);
  const design = `# Fines\n\n## \`src/fines.js\`\n\n- \`fine(days)\`: 20 cents a day, up to a ceiling.\n${rows.join('\n')}\n`;
  const fine = ['days * 20', 'Math.min(days * 20, 760)'].map((value) => `function fine(days) {\n  return ${value};\n}`);
  const { server, verdict } = await build(design, ESM, { fine });
  expect(server.requests.map(({ prompt }) => prompt.includes('fine(39)'))).toEqual([false, true]);
  expect(verdict.passed).toBe(true);
});

test("a neighbour is shown for a word of the design's, and not for one of the assertion's", async () => {
  const design = '# Sums\n\n## `src/sums.js`\n\n- `dot(a, b)`: the sum of the products.\n  - `dot([2], [3])` → `6`\n';
  const neighbours = ['allEqual', 'randomProduct'].map(
    (name) => `export function ${name}(items) {\n  return items.at(0);\n}\n`,
  );
  const dot = 'function dot(a, b) {\n  return a.reduce((sum, each, at) => sum + each * b[at], 0);\n}';
  const { prompts } = await build(design, { ...ESM, 'src/sums.js': neighbours.join('') }, { dot });
  expect(prompts.dot.match(/allEqual|randomProduct/g)).toEqual(['randomProduct']);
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
