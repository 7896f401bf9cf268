import { expect, test } from 'vitest';
import { withCaseOf } from '../../../src/agent/declarations/grafts.ts';
import { languageOf } from '../../../src/code/languages/index.ts';
import { build } from './harness.ts';

const ESM = { 'package.json': '{ "type": "module" }' };
const designOf = (words) => `# Fines\n\n## \`src/fines.js\`\n\n- \`fine(days)\`: ${words}\n  - \`fine(3)\` → \`60\`\n`;
const FINE = designOf('20 cents a day, up to a ceiling.');
const fineAs = (value) => `function fine(days) {\n  return ${value};\n}`;
const CAPPED = fineAs('Math.min(days * 20, 100)');
const spellings = (count) => Array.from({ length: count }, (_, at) => fineAs(`days * (${20 + at} - ${at})`));

test('a model that repeats itself is not asked on', async () => {
  const { asked } = await build(FINE, ESM, { fine: CAPPED });
  expect(asked).toHaveLength(6);
});

test('a late rival that differs alone is asked about, with little doubt', async () => {
  const { verdict } = await build(FINE, ESM, { fine: [...spellings(9), CAPPED, ...spellings(1)] });
  expect(verdict.questions[0]).toMatchObject({ results: [expect.any(String), '100'], reason: 'dissent' });
  expect(verdict.questions[0].doubt).toBeLessThan(0.25);
});

test('the results are offered by their votes, after that of the code', async () => {
  const { verdict } = await build(FINE, ESM, { fine: [...spellings(1), fineAs('Math.min(days * 20, 70)'), CAPPED] });
  expect(verdict.questions[0].reason).toBe('disagreement');
  expect(verdict.questions[0].results.at(-1)).toBe('70');
});

test('a sample that fails gives its special case to the code that left it out', async () => {
  const donor = "function fine(days) {\n  if (days < 0) throw new RangeError('days');\n  return days;\n}";
  const design = designOf('20 cents a day. Throws a RangeError for a debt.');
  const built = await build(design, ESM, { fine: [fineAs('days * 20'), donor] });
  expect(built.outcomes.at(-1)).toBe('fine: joined with another, passes 1 test');
  expect(built.project.read('src/fines.js')).toContain("throw new RangeError('days');\n  return days * 20;");
});

test.each([
  ['    if not a:\n        return 0\n    else:\n        return 1', '    if not a:\n        return 0\n'],
  [
    '    """Doc."""\n    if a < 0:\n        raise ValueError\n    return 1',
    '    if a < 0:\n        raise ValueError\n',
  ],
  ['    if a:\n        a = 2\n    return a', undefined],
  ['    b = 1\n    if b:\n        return 0', undefined],
])('the special case of %j is %j', (body, special) => {
  const joined = withCaseOf(`def f(a):\n${body}`, 'def f(a):\n    return a * 2', languageOf('a.py').lexicon);
  expect(joined).toBe(special && `def f(a):\n${special}    return a * 2`);
});

test('a special case goes after the docstring, whatever that says', () => {
  const [head, special] = ['def f(a):\n    """Will return a as is."""\n', '    if not a:\n        return 0\n'];
  const joined = withCaseOf(`def f(a):\n${special}    return 1`, `${head}    return a`, languageOf('a.py').lexicon);
  expect(joined).toBe(`${head}${special}    return a`);
});

test('rivals that all forget a stated case are still heard on the others', async () => {
  const design = designOf('20 cents a day, up to a ceiling. Gives 0 if `days` is negative.');
  const { verdict } = await build(design, ESM, { fine: [fineAs('days < 0 ? 0 : days * 20'), CAPPED] });
  expect(verdict.questions[0]).toMatchObject({ results: [expect.any(String), '100'], reason: 'disagreement' });
});

test('a rival that forgets what the design names and the code has raises no question', async () => {
  const design = designOf('20 cents a day, and at most 100.');
  const { verdict, events } = await build(design, ESM, { fine: [CAPPED, fineAs('days * 20')] });
  expect(events).toContainEqual(expect.objectContaining({ type: 'rival', outcome: 'it leaves out 100, a limit' }));
  expect(verdict.questions.map(({ reason }) => reason)).not.toContain('disagreement');
});

test("the end of the project's table is tried, where code gives undefined for the design's null", async () => {
  const design =
    "# Stops\n\n## `src/next.js`\n\n- `next(stop)`: the one after it in `STOPS`. `null` if there is none.\n  - `next('Mill')` → `'Park'`\n";
  const files = { ...ESM, 'src/line.js': "export const STOPS = ['Dock', 'Mill', 'Park', 'Zoo'];\n" };
  const next = 'function next(stop) {\n  return STOPS.includes(stop) ? STOPS[STOPS.indexOf(stop) + 1] : null;\n}';
  const { verdict } = await build(design, files, { next });
  expect(verdict.questions[0]).toMatchObject({ call: "next('Zoo')", results: ['undefined'] });
});

test.each([
  ['It is one of them.', false],
  ['It is 0 for any other.', true],
])('where the design says %j, a word outside the table is asked about: %s', async (words, isAsked) => {
  const design = `# Stops\n\n## \`src/rank.js\`\n\n- \`rank(stop)\`: its place in \`STOPS\`. ${words}\n  - \`rank('Mill')\` → \`1\`\n`;
  const files = { ...ESM, 'src/line.js': "export const STOPS = ['Dock', 'Mill', 'Park', 'Zoo'];\n" };
  const rank = ['indexOf(stop)', 'indexOf(stop) ** 2'].map(
    (look) => `function rank(stop) {\n  return STOPS.${look};\n}`,
  );
  const { verdict } = await build(design, files, { rank });
  expect(verdict.questions.some(({ call }) => !/Dock|Mill|Park|Zoo/.test(call))).toBe(isAsked);
});
