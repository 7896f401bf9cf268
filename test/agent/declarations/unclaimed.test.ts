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

const UPPER = 'function upper(text) {\n  return text.toUpperCase();\n}';

test('a helper that fails only together with new code is not bent to suit it', async () => {
  const money = 'export function cents(amount) {\n  return Math.round(amount * 100) / 100;\n}\n';
  const design =
    '# Tax\n\n## `src/money.js`\n\n- `cents(amount)`: rounds.\n\n## `src/tax.js`\n\n- `taxed(amount)`: a tenth more.\n';
  const imports = "import { cents } from '../src/money.js';\nimport { taxed } from '../src/tax.js';";
  const built = await build(
    design,
    { 'src/money.js': money, ...withTest(imports, 'taxed(10.01), cents(11.011)') },
    {
      taxed: 'function taxed(amount) {\n  return Math.floor(amount * 1.1);\n}',
      cents: 'function cents(amount) {\n  return Math.round(amount);\n}',
    },
  );
  expect([built.project.read('src/money.js'), built.asked.includes('cents')]).toEqual([money, false]);
});

test('a word that the design and the tests share leaves no method behind', async () => {
  const design = '# Tank\n\n## `src/tank.js`\n\n- `Tank.levels()`: a list, which callers `join`.\n';
  const tests = withTest("import { Tank } from '../src/tank.js';", "new Tank().levels().join(), '1,2'");
  const built = await build(
    design,
    { 'src/tank.js': 'export class Tank {}\n', ...tests },
    {
      levels: inClass('levels() {\n    return [1, 2];\n  }'),
      join: inClass('join() {\n    return 42;\n  }'),
    },
  );
  expect(built.project.read('src/tank.js').match(/levels|join/g)).toEqual(['levels']);
  expect(built.written().map(({ name }) => name)).toEqual(['Tank.levels']);
});

test('a barrel offers the new code, and still loads when a part is out of scope', async () => {
  const design =
    '# Text\n\n## `src/upper.js`\n\n- `upper(text)`: capitals.\n\n## `src/lower.js`\n\n- `lower(text)`: none.\n';
  const tests = withTest("import { lower, upper } from '../src/index.js';", "upper('a'), 'A'", "lower('A'), 'a'");
  const built = await build(design, { 'src/index.js': '', ...tests }, { upper: UPPER }, { scope: 'upper.js' });
  expect(built.outcomes).toEqual(['upper: passes 1 test']);
  expect(built.project.read('src/index.js')).toBe(
    "export { upper } from './upper.js';\nexport { lower } from './lower.js';\n",
  );
  expect(built.project.read('src/lower.js')).toContain('not implemented');
});

test('an index with code of its own takes the new code, whatever other path the design has', async () => {
  const design = '# Text\n\n- `upper(text)`: capitals.\n\nUsers call it from a script such as `src/build.js`.\n';
  const files = {
    'src/index.js': 'export function old() {\n  return 1;\n}\n',
    ...withTest("import { upper } from '../src/index.js';", "upper('a'), 'A'"),
  };
  const { project } = await build(design, files, { upper: UPPER });
  expect([project.read('src/index.js').includes('function upper'), project.has('src/build.js')]).toEqual([true, false]);
});

test("a neighbour's function is imported, but not in place of a built-in", async () => {
  const files = {
    'pdca.yaml': 'proof: none\n',
    'shop/cli.py': 'def list():\n    print(1)\n\n\ndef tidy(word):\n    return word\n',
  };
  const design = '# Words\n\n## `shop/words.py`\n\n- `tidied(words)`: each one made neat.\n';
  const { project } = await build(design, files, { tidied: 'def tidied(words):\n    return list(map(tidy, words))' });
  expect(project.read('shop/words.py').match(/^from .*/gm)).toEqual(['from shop.cli import tidy']);
});

test('a default export that the tests call by another name is changed for a subtest that fails', async () => {
  const design = '# Count\n\n## `src/count.js`\n\nFrom now on `stepUp` stops at 9.\n';
  const files = {
    'src/count.js': 'export default function stepUp(count) {\n  return count + 1;\n}\n',
    ...testsOnlyIn(TEST),
    [TEST]: `${TEST_IMPORTS}import next from '../src/count.js';\ntest('next', async (t) => {\n  await t.test('stops', () => {\n    assert.equal(next(9), 9);\n  });\n});\n`,
  };
  const built = await build(design, files, { stepUp: 'function stepUp(count) {\n  return Math.min(count + 1, 9);\n}' });
  expect(built.project.read('src/count.js')).toContain('export default function stepUp(count) {\n  return Math.min');
});

test('what a Python test takes from a library is never written', async () => {
  const design = '# Price\n\n## `src/price.py`\n\n- `doubled(amount)`: a `Decimal`, ready for `quantize(step)`.\n';
  const tests =
    'from decimal import Decimal\nfrom price import doubled\n\n\ndef test_it():\n    assert doubled(Decimal(1)).quantize(1) == 2\n';
  const files = { 'pdca.yaml': 'proof: none\n', 'src/old.py': 'OLD = 1\n', 'tests/test_price.py': tests };
  const { asked } = await build(design, files, { doubled: 'def doubled(amount):\n    return amount * 2' });
  expect(asked).toEqual(['doubled']);
});

test.each([
  ['a field', 'this.coins = [];', []],
  ['a getter', 'this.all = [];', ['coins']],
])('a "property" may be %s, and the methods are examined', async (_, start, getters) => {
  const design =
    '# Tank\n\n## `src/tank.js`\n\n`new Tank()` is empty. Its `coins` property is the list of coins.\n\n- `drop(coin)` puts it in and returns their number.\n';
  const tests = withTest(
    "import { Tank } from '../src/tank.js';",
    'new Tank().coins.length, 0',
    'new Tank().drop(5), 1',
  );
  const built = await build(design, tests, {
    constructor: inClass(`constructor() {\n    ${start}\n  }`),
    coins: inClass('get coins() {\n    return this.all;\n  }'),
    drop: inClass('drop(coin) {\n    return this.coins.push(coin);\n  }'),
  });
  const written = built.outcomes.flatMap((each) => /^Tank\.(\w+)/.exec(each)?.[1] ?? []);
  expect(written.sort()).toEqual([...getters, 'drop']);
  expect(built.verdict.built).toBe(true);
  expect(built.written().find(({ name }) => name === 'Tank.drop').questions).toBeDefined();
});

test('a property that the constructor keeps is no getter', async () => {
  const design = '# Tank\n\n## `src/tank.js`\n\n- `new Tank(size)`: keeps the size in the `size` property.\n';
  const tests = withTest("import { Tank } from '../src/tank.js';", 'new Tank(8).size, 8');
  const built = await build(design, tests, { constructor: inClass('constructor(size) {\n    this.size = size;\n  }') });
  expect(built.asked).not.toContain('size');
  expect(built.verdict.built).toBe(true);
});

test.each([
  ['__all__ = ["lower"]', '__all__ = ["upper", "lower"]'],
  ['__all__ = (\n    "lower",\n)', '__all__ = (\n    "upper",\n    "lower",\n)'],
  ['__all__: list[str] = ["lower"]', '__all__: list[str] = ["upper", "lower"]'],
])("a package's %j gains the new name", async (before, after) => {
  const files = {
    'cases/__init__.py': `from .down import lower\n\n${before}\n`,
    'cases/down.py': 'def lower(text):\n    return text.lower()\n',
    'test_cases.py': 'from cases import upper\n\n\ndef test_upper():\n    assert upper("a") == "A"\n',
  };
  const upper = 'def upper(text):\n    return text.upper()';
  const built = await build('# Cases\n\n## `cases/up.py`\n\n- `upper(text)`: in capitals.\n', files, { upper });
  expect(built.project.read('cases/__init__.py')).toContain(after);
});
