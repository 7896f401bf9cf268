import { describe, expect, it } from 'vitest';
import { build, fenced, NODE_TESTS, TEST_IMPORTS, testsOnlyIn } from './harness.ts';

const DESIGN = `# Numbers

Helpers for the price list.

## \`src/numbers.js\`

- \`quadruple(n)\`: doubles the number twice, with \`double\`.
- \`double(n)\`: twice the number.
`;
const FILES = {
  ...testsOnlyIn('test/numbers.test.js'),
  'test/numbers.test.js': `${TEST_IMPORTS}import { double, quadruple } from '../src/numbers.js';

test('double', () => {
  assert.equal(double(21), 42);
  assert.equal(double(35), 70);
});
test('quadruple', () => assert.equal(quadruple(5), 20));
`,
};
const DOUBLE = 'function double(n) {\n  return n * 2;\n}';
const QUADRUPLE = 'function quadruple(n) {\n  return double(double(n));\n}';
const doubleAs = (body) => `function double(n) {\n  ${body}\n}`;

const RIVALS = 5;

describe('the declaration agent', () => {
  const lines = DOUBLE.split('\n');
  it.each([
    [
      'a diff',
      fenced(`--- a/x.js\n+++ b/x.js\n@@ -9,3 +9,4 @@\n${lines.map((line) => `+${line}`).join('\n')}`, 'diff'),
    ],
    ['numbered lines', fenced(lines.map((line, at) => `${at + 1}: ${line}`).join('\n'))],
    ['a change of one line', '<<<<<<< SEARCH\n  return n + 2;\n=======\n  return n * 2;\n>>>>>>> REPLACE'],
  ])('takes a reply as %s', async (_, text) => {
    const code = `export ${doubleAs('return n + 2;')}\nexport ${QUADRUPLE}\n`;
    const built = await build(DESIGN, { ...FILES, 'src/numbers.js': code }, { double: { text } });
    expect(built.project.read('src/numbers.js')).toBe(code.replace('+', '*'));
  });

  it('writes what is needed first, and draws samples until its own tests pass', async () => {
    const wrong = doubleAs('return n + 2;');
    const double = [
      wrong,
      wrong.replace('+ 2;', '+  2; // again'),
      { text: '```js\nfunction double(n) {\n  return', finish: 'length' },
      doubleAs("throw new Error('not implemented');"),
      doubleAs('return n === 21 ? 42 : 70;'),
      doubleAs('return n * ;'),
      'function triple(n) {\n  return n * 3;\n}',
      `${DOUBLE}\n\nfunction quadruple() {}\nconsole.log(double(1));`,
    ];
    const built = await build(DESIGN, { ...FILES, ...NODE_TESTS }, { double, quadruple: QUADRUPLE }, { seed: 7 });

    expect(built.outcomes).toEqual([
      'double: fails 1 of 1 test',
      'double: the same as before',
      'double: it was cut off',
      'double: its body only throws "not implemented"',
      'double: double only repeats what the tests expect',
      'double: it has a syntax error',
      'double: it does not declare double',
      'double: passes 1 test',
      'quadruple: passes 1 test',
    ]);
    expect(built.project.read('src/numbers.js')).toBe(`export ${DOUBLE}\n\nexport ${QUADRUPLE}\n`);
    expect(built.verdict.passed).toBe(true);
    const temperatures = built.server.requests.map(({ temperature }) => temperature);
    expect(temperatures.slice(0, 8 + RIVALS)).toEqual([0, 0.8, 0.8, 0.8, ...Array(4 + RIVALS).fill(1.2)]);
    expect(new Set(built.server.requests.map(({ seed }) => seed)).size).toBe(9 + 2 * RIVALS);
    expect(built.events.filter(({ type }) => type === 'measured').map(({ matchRate }) => matchRate)).toContain(66.6);
    expect(built.written()).toMatchObject([
      { name: 'double', file: 'src/numbers.js', questions: [{ reason: 'unusual' }] },
      { name: 'quadruple', file: 'src/numbers.js', questions: [{ reason: 'unusual' }] },
    ]);
    expect(built.prompts.quadruple).toBe(`Helpers for the price list.

This code exists already:
${fenced(`export ${DOUBLE}`, 'javascript')}

Write the JavaScript function \`quadruple(n)\`. doubles the number twice, with \`double\`.

Your code should pass these tests:
${fenced('assert.equal(quadruple(5), 20)', 'javascript')}`);
  });

  it('rewrites a function that the design only says to change, if an example shows how', async () => {
    const design = '# Numbers\n\nIn `src/numbers.js`:\n\n1. Change `double(n)` so that it gives no less than 0.\n';
    const files = { 'package.json': '{ "type": "module" }', 'src/numbers.js': `export ${DOUBLE}\n` };
    const double = doubleAs('return Math.max(0, n * 2);');
    const shown = await build(`${design}   - \`double(-1)\` → \`0\`\n`, files, { double });
    expect([shown.gaps, shown.project.read('src/numbers.js')]).toEqual([[], `export ${double}\n`]);
    const unshown = await build(design, files, { double });
    expect(unshown.asked).toEqual([]);
    expect(unshown.events.find(({ type }) => type === 'notice').hint).toContain('an example that the old code fails');
  });

  it('does not take a variable for the function of that name', async () => {
    const double = doubleAs('const quadruple = n * 4;\n  return quadruple / 2;');
    const built = await build(DESIGN, FILES, {
      double,
      quadruple: [QUADRUPLE.replace('(n));', '(n)) + 1;'), QUADRUPLE],
    });
    expect(built.outcomes.slice(1)).toEqual(['quadruple: fails 1 of 1 test', 'quadruple: passes 1 test']);
  });

  it('gives up on a sample that loops forever', async () => {
    const endless = doubleAs('for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, n);');
    const built = await build(DESIGN, FILES, { double: [endless, DOUBLE], quadruple: QUADRUPLE });
    expect(built.outcomes).toEqual([
      'double: its tests do not finish',
      'double: passes 1 test',
      'quadruple: passes 1 test',
    ]);
  });

  it('keeps the best sample of a function that it cannot get right, and takes it up again later', async () => {
    const wrong = doubleAs('return n + 21;');
    const built = await build(DESIGN, FILES, { double: [...Array(10).fill(wrong), DOUBLE], quadruple: QUADRUPLE });
    expect(built.asked.filter((name) => name === 'quadruple')).toHaveLength(2);
    expect(built.verdict.passed).toBe(false);
    expect(built.written()[0].questions).toBeUndefined();

    expect((await built.step('iterate')).ok).toBe(true);
    expect(built.server.requests.at(-1).prompt).not.toContain('n + 21');
    expect(built.written().map(({ questions }) => questions)).toMatchObject(Array(2).fill([{ reason: 'unusual' }]));
  });

  it('judges by what the runner prints when the check has no report and no `only`', async () => {
    const files = { ...FILES, 'pdca.yaml': 'checks:\n  - name: test\n    run: node test/numbers.test.js' };
    const built = await build(DESIGN, files, { double: [doubleAs('return n + 2;'), DOUBLE], quadruple: QUADRUPLE });
    expect(built.outcomes).toEqual(['double: fails 1 of 1 test', 'double: passes 1 test', 'quadruple: passes 1 test']);
  });

  it('goes back to an earlier method when a test of several fails', async () => {
    const design = `# Stack\n\n## \`src/stack.js\`\n\nThe class \`Stack\` has these methods:\n\n- \`push(item)\`: puts it on top.\n- \`peek()\`: the top item.\n`;
    const test = `${TEST_IMPORTS}import Stack from '../src/stack.js';

test('the last one in is on top', () => {
  const stack = new Stack();
  stack.push('a');
  stack.push('b');
  assert.equal(stack.peek(), 'b');
});
`;
    const built = await build(
      design,
      { ...testsOnlyIn('test/stack.test.js'), 'test/stack.test.js': test },
      {
        constructor: 'constructor() {\n  this.items = [];\n}',
        push: ['push(item) {\n  this.items.unshift(item);\n}', 'function push(item) {\n  this.items.push(item);\n}'],
        peek: 'class Stack {\n  peek() {\n    return this.items.at(-1);\n  }\n}',
      },
    );
    expect(built.verdict.passed).toBe(true);
    expect(built.project.read('src/stack.js')).toMatchInlineSnapshot(`
      "class Stack {
        constructor() {
          this.items = [];
        }

        push(item) {
          this.items.push(item);
        }

        peek() {
          return this.items.at(-1);
        }
      }

      export default Stack;
      "
    `);
  });

  it('shows the model the old version, and asks about what only that refused', async () => {
    const old = "export function double(n) {\n  if (n < 0) throw new RangeError('negative');\n  return n * 2;\n}\n";
    const design = `# Numbers\n\n## \`src/numbers.js\`\n\n- \`double(n, times = 1)\`: doubles so many times.\n`;
    const test = `${TEST_IMPORTS}import { double } from '../src/numbers.js';

test('once', () => assert.equal(double(3), 6));
test('twice', () => assert.equal(double(3, 2), 12));
`;
    const versions = ['return n * 4 + times - 2;', 'return n * 2 ** times;'];
    const double = versions.map((body) => `function double(n, times = 1) {\n  ${body}\n}`);
    const built = await build(design, { ...FILES, 'src/numbers.js': old, 'test/numbers.test.js': test }, { double });
    expect(built.outcomes).toEqual(['double: it breaks the test "once"', 'double: passes 2 tests']);
    expect(built.prompts.double).toContain(old);
    expect(built.project.read('src/numbers.js')).toBe(`export ${double[1]}\n`);
    expect(built.verdict.questions[0]).toMatchObject({
      call: expect.stringMatching(/^double\(-/),
      results: [expect.any(String), 'throws RangeError'],
    });
  });

  it('mends a declaration that is met and whose tests fail', async () => {
    const files = { ...FILES, 'src/numbers.js': `export ${doubleAs('return n;')}\n\nexport ${QUADRUPLE}\n` };
    const built = await build(DESIGN, files, { double: DOUBLE, quadruple: QUADRUPLE });
    expect(built.verdict.passed).toBe(true);
    expect(built.outcomes).toEqual(['double: passes 2 tests']);
  });

  it('leaves no stub outside its scope', async () => {
    const built = await build(
      DESIGN.replace(', with `double`', ''),
      FILES,
      { quadruple: 'const quadruple = (n) => n * 4;' },
      { scope: 'quadruple' },
    );
    expect(built.outcomes).toEqual(['quadruple: passes 1 test']);
    expect(built.project.read('src/numbers.js')).toBe('export const quadruple = (n) => n * 4;\n');
  });
});

describe('without tests', () => {
  it('says that nothing stands behind its code, and leaves a stub that it could not fill as a gap', async () => {
    const built = await build(DESIGN, {}, { double: DOUBLE });
    expect(built.gaps).toEqual(['quadruple']);
    expect(built.verdict.questions).toMatchObject([{ call: 'double(12)', reason: 'untested' }]);
  });

  it('takes out the stub of a constructor, which would count as met', async () => {
    const design = `# Box\n\n## \`box.py\`\n\n${fenced('class Box:\n    def __init__(self, size): ...\n    def area(self): ...', 'python')}`;
    const built = await build(design, {}, { area: 'def area(self):\n    return self.size**2' });
    expect(built.gaps).toEqual(['Box.__init__']);
    expect(built.project.read('box.py')).toBe('class Box:\n    def area(self):\n        return self.size**2\n');
  });

  it('keeps every request within a small window, and says when a declaration cannot fit', async () => {
    const long = `export function double(n) {\n${'  n = Math.abs(n) + 1;\n'.repeat(900)}  return n;\n}\n`;
    const design = `${DESIGN.replace('double(n)', 'double(n, times)')}\n${'All functions take whole numbers. '.repeat(300)}`;
    const built = await build(
      design,
      { 'src/numbers.js': long },
      { quadruple: QUADRUPLE },
      { server: { contextWindow: 2048 } },
    );
    expect(built.outcomes).toEqual([
      "double: it is too large for the model's window",
      'quadruple: no test can judge it yet',
    ]);
    expect(built.prompts.quadruple).toContain('export function double(n) { ... }');
  });
});
