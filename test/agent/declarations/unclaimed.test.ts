import { expect, test } from 'vitest';
import { build, TEST_IMPORTS, testsOnlyIn } from './harness.ts';

const TEST = 'test/feature.test.js';
const withTest = (imports, ...assertions) => ({
  ...testsOnlyIn(TEST),
  [TEST]: `${TEST_IMPORTS}${imports}\n${assertions.map((each, at) => `test('${at}', () => {\n  assert.equal(${each});\n});`).join('\n')}\n`,
});
const inClass = (member) => `class Tank {\n  ${member}\n}`;

test('a getter and a static method that only the tests tell apart are added to their class', async () => {
  const design = `# Tank

The class \`Tank\` in \`src/tank.js\` gains a \`room\` getter: what still fits in.

- \`full(size)\`: a tank that has no room.
`;
  const tank =
    'export class Tank {\n  constructor(size, level) {\n    this.size = size;\n    this.level = level;\n  }\n}\n';
  const tests = withTest("import { Tank } from '../src/tank.js';", 'new Tank(9, 2).room, 7', 'Tank.full(4).level, 4');
  const built = await build(
    design,
    { 'src/tank.js': tank, ...tests },
    {
      room: inClass('get room() {\n    return this.size - this.level;\n  }'),
      full: inClass('static full(size) {\n    return new Tank(size, size);\n  }'),
    },
  );
  expect(built.outcomes).toEqual(['Tank.room: passes 1 test', 'Tank.full: passes 1 test']);
  expect(built.prompts.room).toContain('read-only property `room()` of `Tank`');
  expect(built.prompts.full).toContain('class method `full(size)` of `Tank`');
  expect(built.written().find(({ name }) => name === 'Tank.room').questions).not.toEqual([]);
});

test('a new class inherits from the one that a sentence names, and gets no constructor', async () => {
  const design = `# Tank

## \`src/tank.js\`

\`Tank\` inherits from \`Vessel\`.

- \`Tank.half()\`: half its size.
`;
  const vessel = 'export class Vessel {\n  constructor(size) {\n    this.size = size;\n  }\n}\n';
  const tests = withTest("import { Tank } from '../src/tank.js';", 'new Tank(8).half(), 4');
  const half = inClass('half() {\n    return this.size / 2;\n  }');
  const built = await build(design, { 'lib/vessel.js': vessel, ...tests }, { half });
  expect(built.outcomes).toEqual(['Tank.half: passes 1 test']);
  expect(built.project.read('src/tank.js')).toMatch(/import \{ Vessel \}.*class Tank extends Vessel/s);
});

test('what a barrel offers is imported and not written anew, though it has no name of its own', async () => {
  const design =
    '# Sizes\n\n`src/index.js` exports `SIZES`.\n\n## `src/rank.js`\n\n- `rank(size)`: its place in `SIZES`.\n';
  const files = {
    'src/index.js': "export { default as SIZES } from './sizes.js';\n",
    'src/sizes.js': "export default ['S', 'M'];\n",
    ...withTest(
      "import { SIZES } from '../src/index.js';\nimport { rank } from '../src/rank.js';",
      'rank(SIZES[1]), 1',
    ),
  };
  const built = await build(design, files, { rank: 'function rank(size) {\n  return SIZES.indexOf(size);\n}' });
  expect(built.outcomes).toEqual(['rank: passes 1 test']);
  expect(built.prompts.rank).toContain("const SIZES = ['S', 'M']");
});

test('a function goes where the tests reach it through a whole module, and is asked about', async () => {
  const design = '# Fence\n\n- `src/posts.js`\n- `src/quote.js`\n\n`posts(panels)` is one more, and 0 for none.\n';
  const tests = withTest("import * as fence from '../src/posts.js';", 'fence.posts(4), 5');
  const posts = 'export default function posts(panels) {\n  return panels + 1;\n}';
  const built = await build(design, tests, { posts });
  expect(built.project.read('src/posts.js')).toContain('export function posts');
  expect(built.written().find(({ name }) => name === 'posts').questions[0].call).toMatch(/^posts\(/);
});

test('code that the design only calls existing is shown and imported, from however far away', async () => {
  const neighbours = Array.from({ length: 25 }, (_, at) => [`src/n${at}.js`, `export const N${at} = ${at};\n`]);
  const design =
    '# Stay\n\n## What exists\n\n`RATE` is the price.\n\n## `src/stay.js`\n\n- `cost(nights)`: `RATE` a night.\n  - `cost(2)` → `120`\n';
  const files = {
    'package.json': '{ "type": "module" }',
    'lib/deep/rooms.js': 'export const RATE = 60;\n',
    ...Object.fromEntries(neighbours),
  };
  const built = await build(design, files, { cost: 'function cost(nights) {\n  return nights * RATE;\n}' });
  expect(built.outcomes).toEqual(['cost: passes 1 test']);
  expect(built.prompts.cost).toContain('RATE = 60');
});
