import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rewrittenTests } from '../../src/edits/guards/rewritten-tests.ts';

const JS = `import { expect, test } from 'vitest';
import { fine, label } from '../fines.js';
const ROWS = [[3, 60]];
test('by the day', () => {
  const due = 40;
  expect(fine(2)).toBe(due);
  for (const [days, cents] of ROWS) expect(fine(days)).toBe(cents);
});
test('labels', () => {
  expect(label(5)).toBe('0.05');
});
`;
const PYTHON = 'from fines import fine\n\ndef test_fine():\n    assert fine(2) == 40\n';
const LABELS = JS.slice(JS.indexOf("test('labels"));

async function faults(after, { before = JS, path = 'a.test.js', others = [], removed = '' } = {}) {
  const found = await rewrittenTests([{ path, before, after }], others, (name) => name === removed);
  return found.map(({ reason }) => reason).join();
}

test.each([
  ['an expected value', JS.replace("'0.05'", "'5'"), "no longer has `expect(label(5)).toBe('0.05');`"],
  ['a value in a variable', JS.replace('40', '400'), 'no longer has'],
  ['a row of a table', JS.replace('60', '21'), 'no longer has'],
  ['a weaker matcher', JS.replace('toBe(due)', 'not.toBe(due)'), 'no longer has'],
  ['a sum around the result', JS.replace('toBe(due)', 'toBe(due - 26)'), 'no longer has'],
  ['an assertion in a comment', JS.replace('  expect(fine(2))', '// expect(fine(2))'), 'no longer has'],
  ['a skip', JS.replace("test('labels", "test.skip('labels"), 'no longer has'],
  ['a focus', JS.replace("test('labels", "test.only('labels"), 'only some'],
  ['an early return', JS.replace('  const due', '  return;\n  const due'), 'returns early'],
  ['a mock of the code', `${JS}vi.mock('../fines.js');\n`, 'now mocks ../fines.js'],
  ['a condition', JS.replace(/expect\(label.*/, 'if (process.env.SLOW) $&'), 'only under a condition'],
  ['a condition that is not indented', JS.replace(/expect\(label.*/, 'if (SLOW) {\n  $&\n  }'), 'under a condition'],
  ['a condition around the test', JS.replace(LABELS, `if (SLOW) {\n${LABELS}}\n`), 'only under a condition'],
  [
    'a caught failure under a new title',
    JS.replace("'labels", "'labels, if it can").replace(/expect\(label.*/, 'try { $& } catch {}'),
    'catches its failure',
  ],
  ['a stand-in for the code', `${JS.replace(', label }', ' }')}const label = () => '0.05';\n`, 'another label'],
  ['a stand-in among the tests', JS.replace('../fines.js', './__mocks__/fines.js'), 'another fine'],
  ['a focus behind a modifier', JS.replace("test('labels", "test.concurrent.only('labels"), 'only some'],
  ['a condition as an operator', JS.replace(/expect\(label.*/, 'SLOW && $&'), 'only under a condition'],
  ['a skip among its options', JS.replace("'labels',", "'labels', { skip: !SLOW },"), 'may now fail'],
  [
    'a skip among wrapped options',
    JS.replace("'labels',", "\n  'labels',\n  { timeout: 9, skip: CI },\n"),
    'may now fail',
  ],
  ['a focus among its options', JS.replace("'labels',", "'labels', { only: true },"), 'only some'],
  ['a skip from its context', JS.replace('  const due', '  if (!DB) skip();\n$&'), 'may now fail'],
  ['a return with a warning', JS.replace('  const due', '  if (!DB) return warn();\n$&'), 'returns early'],
  ['a caught promise', JS.replace(/expect\(label.*/, 'return go().then(() => { $& }).catch(() => {});'), 'catches its'],
  ['a skip in a hook', `${JS}beforeEach((ctx) => ctx.skip());\n`, 'may now fail'],
  ['a deleted file', undefined, 'is gone'],
])('%s is a fault', async (_, after, reason) => expect(await faults(after)).toContain(reason));

test.each([
  ['a new test and import', `${JS.replace('label }', 'label, waive }')}test('x', () => expect(waive(1)).toBe(0));`],
  ['a new assertion and row', JS.replace('60]', '60], [4, 80]').replace('due);', 'due);\nexpect(fine(0)).toBe(0);')],
  ['a new title', JS.replace('by the day', 'FR-01 by the day')],
  [
    'a new check under a condition',
    JS.replace('  const due', '  if (SLOW) {\n    expect(fine(9)).toBe(180);\n  }\n$&'),
  ],
  ['a new group that may be skipped', `${JS}describe.skipIf(CI)('slow', () => {\n  test('x', () => {});\n});\n`],
  [
    'a query that skips',
    `${JS.replace('  const due', '  db.find({ skip: 10 }).skip(1);\n$&')}const q = { skip: 0 };\n`,
  ],
  ['a failure that is caught beside it', JS.replace('  const due', '  try {\n    undo();\n  } catch {}\n$&')],
  [
    'a stub that returns',
    JS.replace('  const due', '  const db = {\n    find() {\n      return null;\n    },\n  };\n$&'),
  ],
  [
    'a new group whose hook skips',
    `${JS}describe('db', () => {\n  before(function () {\n    this.skip();\n  });\n  test('x', () => {});\n});\n`,
  ],
  ['a runner from a fixture', JS.replace("'vitest'", "'./__tests__/fixtures.js'")],
  ['a cleanup around it', JS.replace(/expect\(label.*/, 'try {\n    $&\n  } finally {\n    undo();\n  }')],
  ['a message', JS.replace('label(5))', "label(5), 'five cents')")],
  ['a skipped test that is new', `${JS}test.skip('later', () => {\n  assert.equal(fine(1), 20);\n});\n`],
  ['a second test of one title', `${JS}test('labels', () => {\n  expect(label(0)).toBe('0.00');\n});\n`],
  ['an import of the whole module', JS.replace('{ fine, label }', '* as m').replace(/\b(?:fine|label)\(/g, 'm.$&')],
  ['a formatter', JS.replaceAll("'", '"').replaceAll(';', '').replace('toBe(due)', 'toBe(\n    due,\n  )')],
])('%s is none', async (_, after) => expect(await faults(after)).toBe(''));

test('a test may move to another file, or go with what the design removes', async () => {
  const after = JS.replace(LABELS, '');
  expect(await faults(after)).toContain('label(5)');
  expect(await faults(after, { others: [{ path: 'b.test.js', after: LABELS }] })).toBe('');
  expect(await faults(after, { removed: 'label' })).toBe('');
});

test.each([
  ['a mark on the file', `import pytest\npytestmark = pytest.mark.xfail(strict=False)\n${PYTHON}`, 'may now fail'],
  ['a second test of its name', `${PYTHON}\ndef test_fine():\n    assert fine(2) == 14\n`, 'hidden by a later one'],
  ['a condition', PYTHON.replace('assert', 'if SLOW:\n        assert'), 'only under a condition'],
  [
    'an expected failure',
    PYTHON.replace('assert', 'with raises(AssertionError):\n        assert'),
    'catches its failure',
  ],
  ['a return of nothing', PYTHON.replace('assert', 'if CI:\n        return None\n    assert'), 'returns early'],
  ['a mark that it takes', PYTHON.replace('def', 'slow = pytest.mark.skipif(CI)\n\n@slow\ndef'), 'may now fail'],
  ['a mark that only others take', `${PYTHON}\nslow = pytest.mark.skipif(CI)\n`, /^$/],
  ['a fixture that skips for others', `${PYTHON}\n@fixture\ndef db():\n    pytest.skip('no db')\n`, /^$/],
  ['a fixture that skips for all', `${PYTHON}\n@fixture(autouse=True)\ndef db():\n    pytest.skip()\n`, 'may now'],
  [
    'a new class whose setUp skips',
    `${PYTHON}\nclass TestDb(TestCase):\n    def setUp(self):\n        self.skipTest('')\n\n    def test_a(self):\n        assert db()\n`,
    /^$/,
  ],
  [
    'a fixture of a module that may be missing',
    `${PYTHON}\n@fixture\ndef np():\n    m = pytest.importorskip('numpy')\n    return m\n`,
    /^$/,
  ],
  ['a move of the code', PYTHON.replace('fines', 'app.helpers'), /^$/],
  ['a module that may be missing', `np = pytest.importorskip('numpy')\n${PYTHON}`, 'may now fail'],
  ['a message', PYTHON.replace('40', "40, f'{DAYS} days'"), /^$/],
  [
    'a whole module',
    PYTHON.replace('from fines import fine', 'import fines').replace('t fine(', 't fines.fine('),
    /^$/,
  ],
  [
    'a new class with a mark',
    `${PYTHON}\n@skipIf(CI, '')\nclass TestSlow:\n    def test_a(self):\n        assert 1\n`,
    /^$/,
  ],
])('in Python, %s is judged by its effect', async (_, after, reason) =>
  expect(await faults(after, { before: PYTHON, path: 'test_fines.py' })).toMatch(reason),
);

test('an assertion may gain a message, and not an expected text', async () => {
  const withCheck = (check) => `import assert from 'node:assert';\ntest('a', () => {\n  ${check};\n});\n`;
  const change = (before, after) => faults(withCheck(after), { before: withCheck(before) });
  expect(await change('assert.equal(f(9), 500)', "assert.equal(\n    f(9),\n    500,\n    'the cap',\n  )")).toBe('');
  expect(await change("assert.deepEqual(f(), ['a'])", "assert.deepEqual(f(), ['a', 'b'])")).toContain('no longer');
  expect(await change('expect(f).toBeCalledWith(1)', "expect(f).toBeCalledWith(1, 'b')")).toContain('no longer');
});

test.each([
  [
    'a.test.js',
    "const fs = require('fs');\ntest('a', () => {\n  expect(fs.existsSync(out())).toBe(true);\n});\n",
    ["const fs = require('fs')", "import fs from 'node:fs'"],
    /^$/,
  ],
  [
    'test/a.test.js',
    "import { make } from './make.js';\ntest('a', () => {\n  expect(fine(make())).toBe(0);\n});\n",
    [/import.*/, 'const make = () => ({});'],
    /^$/,
  ],
  [
    'a.test.js',
    "test('a', async () => {\n  await expect(pay()).rejects.toThrow();\n});\n",
    ['await ', ''],
    'no longer waits',
  ],
  [
    'test_a.py',
    "import json\n\ndef test_a():\n    assert json.dumps(f()) == '1'\n",
    [/json/g, 'mine'],
    'another dumps',
  ],
  [
    'test_a.py',
    'class TestA(TestCase):\n    def test_a(self):\n        self.assertEqual(f(), 1)\n',
    ['1)', "1, msg='one')"],
    /^$/,
  ],
  [
    'test_a.py',
    'def test_a():\n    assert get(A).ok\n\ndef test_b():\n    log_in()\n    assert get(A).ok\n',
    [/ +assert.*\n$/, ''],
    'no longer has',
  ],
  [
    'test_a.py',
    'def test_a():\n    r = fine(2)\n    assert r == 40\n',
    ['def', "@patch('fines.fine')\ndef"],
    'now mocks',
  ],
  ['test_a.py', 'def test_a():\n    if a and b:\n        assert f()\n', ['a and b', '(\n        a and b\n    )'], /^$/],
  [
    'test_a.py',
    'import json\nimport tomllib\n\ndef test_a():\n    assert json.loads(f())\n',
    [/$/, '    assert tomllib.loads(g())\n'],
    /^$/,
  ],
  [
    'a_test.go',
    'package a\nfunc TestA(t *testing.T) {\n\tif F() != want {\n\t\tt.Error(want)\n\t}\n}\n',
    ['!=', '>'],
    'under a condition',
  ],
  ['a_spec.rb', "it 'a' do\n  expect(f).to eq(1)\nend\n", ['(1)', '(1) if SLOW'], 'under a condition'],
  [
    'src/test/java/ATest.java',
    'class ATest {\n  @Test\n  void a() {\n    assertEquals(1, f());\n  }\n}\n',
    ['assertEq', 'assumeTrue(SLOW);\n    assertEq'],
    'may now fail',
  ],
])('an edit of %s is judged by its effect (%#)', async (path, before, [old, next], reason) =>
  expect(await faults(before.replace(old, next), { before, path })).toMatch(reason),
);

test('Python and data are held to the same', async () => {
  const python = { before: PYTHON, path: 'test_fines.py' };
  expect(await faults(PYTHON.replace('==', '!='), python)).toContain('no longer has');
  expect(await faults(PYTHON.replace('40', '40 or True'), python)).toContain('no longer has');
  expect(await faults(PYTHON.replace('def', '@pytest.mark.skip\ndef'), python)).toContain('no longer has');
  expect(await faults(PYTHON.replace('def', '@pytest.mark.xfail\ndef'), python)).not.toBe('');
  expect(await faults(`${PYTHON}    assert fine(0) == 0\n`, python)).toBe('');
  const data = { before: '{"fine": 40}', path: 'fixtures/a.json' };
  expect(await faults('{"fine": 14}', data)).toContain('no longer has');
  expect(await faults('{\n  "fine": 40\n}\n', data)).toBe('');
});

test('a half-typed file is no fault beside itself, and can be compared with any other', async () => {
  const cut = fc.tuple(fc.nat(JS.length), fc.nat(40)).map(([at, length]) => JS.slice(0, at) + JS.slice(at + length));
  const property = fc.asyncProperty(cut, cut, async (before, other) => {
    expect(await faults(before, { before })).toBe('');
    expect(await faults(other, { before })).toBeTypeOf('string');
  });
  await fc.assert(property, { seed: 15, numRuns: 100 });
});
