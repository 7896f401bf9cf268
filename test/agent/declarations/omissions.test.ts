import { expect, test } from 'vitest';
import { build } from './harness.ts';

const ESM = { 'package.json': '{ "type": "module" }', 'pdca.yaml': 'proof: none\n' };
const designOf = (words, above = '') =>
  `# Fees\n\n${above}\n\n## \`src/fees.js\`\n\n- \`fee(days)\`: ${words}\n  - \`fee(3)\` → \`6\`\n`;
const feeAs = (value) => `function fee(days) {\n  return ${value};\n}`;
const PLAIN = feeAs('days + days');

test.each([
  ['Throws a RangeError for a debt.', ', and leaves out RangeError'],
  ['It never throws a RangeError.', ''],
  ["It doesn't throw a RangeError.", ''],
  ['Today it throws a TypeError on null.', ''],
  ['If `Number` throws a TypeError, it gives 0.', ''],
  ['It is at most 900.', ', and leaves out 900, a limit'],
  ["It is 'free' for none.", ', and leaves out free'],
  ['With none it is `"No fee"`.', ', and leaves out No fee'],
  ['It ends in `" (late)"` after a week.', ', and leaves out late'],
  ['`null` if there are none.', ', and leaves out null'],
  ['It is rounded up.', ', and leaves out rounding'],
  ['It never goes below 0.', ', and leaves out a limit'],
  ['They are in alphabetical order.', ', and leaves out sorting'],
  ['They come lowest first.', ', and leaves out sorting'],
  ['The days are already sorted.', ''],
  ['It takes a sorted list.', ''],
  ['It is not rounded.', ''],
  ['It never returns null.', ''],
  ['Leading spaces are kept.', ''],
  ["It is a sum such as 40, or 'many'.", ''],
  ['It reads text such as `a; b=7`.', ''],
  ['It holds 20% of tax.', ''],
])('code that only doubles, where the design says %j, passes 1 test%s', async (words, lack) => {
  const built = await build(designOf(`twice the days. ${words}`), ESM, { fee: PLAIN });
  expect(built.outcomes[0]).toBe(`fee: passes 1 test${lack}`);
  expect(built.outcomes.length > 1).toBe(lack !== '');
  expect(built.project.read('src/fees.js')).toContain('days + days');
});

test('a sample that heeds more of the design takes its place, unless it fails', async () => {
  const fee = [PLAIN, feeAs('Math.min(days, 900)'), feeAs('Math.min(days + days, 900)')];
  const built = await build(designOf('twice the days, and at most 900.'), ESM, { fee });
  expect(built.outcomes).toHaveLength(3);
  expect(built.project.read('src/fees.js')).toContain('Math.min(days + days, 900)');
});

test.each([
  ['Returns an iterator over the doubles.', '`next(iter(doubles([3])))` → `6`', 'laziness'],
  ['The doubles.', '`list(doubles([3]))` → `[6]`', 'laziness'],
  ['The doubles.', '`doubles([3])` → `[6]`', undefined],
])('a list that is built for "%s" and %s leaves out %s', async (words, example, lack) => {
  const design = `# Doubles\n\n## \`doubles.py\`\n\n- \`doubles(numbers)\`: ${words}\n  - ${example}\n`;
  const doubles = ['[n + n for n in numbers]', '(n + n for n in numbers)'].map(
    (value) => `def doubles(numbers):\n    return ${value}`,
  );
  const { outcomes } = await build(design, { 'pdca.yaml': 'proof: none\n' }, { doubles });
  expect(outcomes.map((each) => each.split('leaves out ')[1])).toEqual(lack ? [lack, undefined] : [undefined]);
});

test('a value counts where a constant holds it, and not in a comment', async () => {
  const files = { ...ESM, 'src/fees.js': 'export const CEILING = 900;\n' };
  const fee = [feeAs('days + days /* 900 */'), feeAs('Math.min(days + days, CEILING)')];
  const built = await build(designOf('twice the days, and at most 900.'), files, { fee });
  expect(built.outcomes).toEqual(['fee: passes 1 test, and leaves out 900, a limit', 'fee: passes 1 test']);
});

test('code that copies a table or ignores a parameter gives way', async () => {
  const files = { ...ESM, 'src/rates.js': 'export const RATES = [2, 5];\n' };
  const design =
    '# Fees\n\n## `src/fees.js`\n\n- `fee(days, kind)`: the days at that one of the `RATES`.\n  - `fee(3, 0)` → `6`\n';
  const fee = ['days + days', 'days * [2, 5][kind]', 'days * RATES[kind]'].map(
    (value) => `function fee(days, kind) {\n  return ${value};\n}`,
  );
  const { outcomes } = await build(design, files, { fee });
  expect(outcomes.map((each) => each.split('leaves out ')[1])).toEqual(['RATES, kind', 'RATES', undefined]);
});

test.each([
  ['Lets all the fish go and returns how many there were.', ['a change of its object', undefined]],
  ['Adds up the fish.', [undefined]],
])('a method that only reads, where the design says %j', async (words, lacks) => {
  const design = `# Net\n\n## \`src/net.js\`\n\n- \`Net.release()\`: ${words}\n  - \`new Net().release()\` → \`1\`\n`;
  const files = { ...ESM, 'src/net.js': 'export class Net {\n  fish = [7];\n}\n' };
  const release = ['length', 'splice(0).length'].map(
    (end) => `class Net {\n  release() {\n    return this.fish.${end};\n  }\n}`,
  );
  const { outcomes } = await build(design, files, { release });
  expect(outcomes.map((each) => each.split('leaves out ')[1])).toEqual(lacks);
});

test.each([
  ['for under 53 days', 'days <= 53', 'days < 53'],
  ['for 53 days or less', '53 > days', 'days <= 53'],
  ['for no more than 53 days', 'days < 53', '!(days > 53)'],
])('where the design says %j, `%s` gives way, and the boundary raises no question', async (words, wrong, right) => {
  const fee = [wrong, right, wrong].map((test) => feeAs(`${test} ? days + days : 0`));
  const design = `${designOf(`twice the days, ${words}.`)}  - \`fee(70)\` → \`0\`\n`;
  const { outcomes, verdict } = await build(design, { ...ESM, 'pdca.yaml': '' }, { fee });
  expect(outcomes.map((each) => each.split('leaves out ')[1])).toEqual(['the boundary at 53', undefined]);
  expect(verdict.questions?.filter(({ reason }) => /dis|near/.test(reason)) ?? []).toEqual([]);
});

test('a word is no helper just because a function has it for a name', async () => {
  const files = { ...ESM, 'src/fees.js': 'export function one(items) {\n  return items[0];\n}\n' };
  const built = await build(designOf('twice the days of one loan.'), files, { fee: PLAIN });
  expect(built.outcomes).toEqual(['fee: passes 1 test']);
});

test.each(['See also `double`.', 'It is the inverse of `double`.', 'Like `double`, it takes numbers.'])(
  'code is not asked to call a function for the sentence "%s"',
  async (sentence) => {
    const files = { ...ESM, 'src/fees.js': 'export function double(n) {\n  return n + n;\n}\n' };
    const built = await build(designOf(`twice the days. ${sentence}`), files, { fee: PLAIN });
    expect(built.outcomes).toEqual(['fee: passes 1 test']);
  },
);

test('code that copies a function of which the design speaks is asked to call it', async () => {
  const files = { ...ESM, 'src/math.js': 'export function double(n) {\n  return n + n;\n}\n' };
  const design = designOf('the doubled days.', 'We already have `double(n)`.');
  const built = await build(design, files, { fee: [PLAIN, feeAs('double(days)')] });
  expect(built.outcomes).toEqual(['fee: passes 1 test, and leaves out double', 'fee: passes 1 test']);
  expect(built.project.read('src/fees.js')).toContain("import { double } from './math.js';");
});

test.each(['fee(days) + 1', 'owed(days) + 1'])('code is not asked to call a function that gives %s', async (value) => {
  const callers = `function owed(days) {\n  return fee(days);\n}\n\nexport function penalty(days) {\n  return ${value};\n}\n`;
  const files = { ...ESM, 'src/fees.js': callers };
  const built = await build(designOf('twice the days. Like `penalty`, it is in cents.'), files, { fee: PLAIN });
  expect(built.outcomes).toEqual(['fee: passes 1 test']);
});
