import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guessedCalls } from '../../../src/agent/questions/guesses.ts';
import { Inputs } from '../../../src/agent/questions/inputs.ts';
import { knownCalls } from '../../../src/agent/questions/known-calls.ts';
import { nearMisses } from '../../../src/agent/questions/near-misses.ts';
import { Rules } from '../../../src/agent/questions/rules.ts';
import { readTestTexts } from '../../../src/agent/test-text.ts';
import { languageOf } from '../../../src/code/languages/index.ts';
import { parseSource } from '../../../src/code/parse.ts';
import { formatProbe, parseProbe } from '../../../src/proof/examples/probe.ts';

async function callsIn(file, text, ...designed) {
  const { lexicon, family } = languageOf(file);
  const tests = await readTestTexts([file], () => text);
  return tests.flatMap((each) => knownCalls(each, new Set(designed), lexicon)).map((each) => formatProbe(each, family));
}

const calleeOf = (...names) => ({
  name: 'f',
  parameters: names.map((name) => ({ name })),
  fields: new Set(['start', 'end']),
});
const inputsOf = (words, call, callee = calleeOf('sum', 'guests')) =>
  new Inputs(callee, [parseProbe(call)], { words, code: '' });

test.each([
  [
    'a.test.js',
    "const van = (plate, km = 0) => ({ plate, km });\ntest('a', () => expect(due(van('A'))).toBe(1));",
    "due({ plate: 'A', km: 0 })",
  ],
  [
    'a.test.ts',
    "function van(km: number) {\n  return { km, loads: [km, km] };\n}\ntest('a', () => expect(due(van(2))).toBe(1));",
    'due({ km: 2, loads: [2, 2] })',
  ],
  [
    'test_a.py',
    "def van(plate, km=0):\n    return {'plate': plate, 'km': km}\n\ndef test_a():\n    assert due(van('A', km=5)) == 1\n",
    "due({'plate': 'A', 'km': 5})",
  ],
  ['test_a.py', 'def test_a():\n    assert due(date(2024, 7, 1)) == 1\n', 'due(date(2024, 7, 1))'],
])('in %s, the values that %j builds are written out', async (file, text, call) => {
  expect(await callsIn(file, text, 'due')).toEqual([call]);
});

test('the calls of a JavaScript test have their constants written out', async () => {
  const text = `import * as shop from './shop.js';
const pen = { price: 250 };
test('total', () => {
  expect(shop.total([pen], 'total(1)').cents).toBe(250);
  expect(total(somethingElse)).toBe(0);
  assert.throws(() => total(null), TypeError);
});`;
  expect(await callsIn('a.test.js', text, 'total')).toEqual(["total([{ price: 250 }], 'total(1)')", 'total(null)']);
});

test('a fixture and the lines that change it come before a call', async () => {
  const text = `@pytest.fixture
def card():
    made = Card(500)
    return made

def test_pay(card):
    other = Card(1)
    card.pay(price=300)
    assert card.balance == 200
`;
  expect((await callsIn('test_a.py', text, 'Card')).at(-1)).toBe('card = Card(500); card.pay(price=300); card.balance');
});

test.each([
  ['Adds up.', 'f([1, 2])', []],
  ['0 for an empty list.', 'f([1, 2])', ['f([])']],
  ['0 for an empty list.', 'f([])', []],
  ['Free from 50 items on.', 'f(3)', ['f(50)']],
  ['Free from 50 items on.', 'f(50)', []],
  ['Finds it, ignoring case.', "f('a')", ["f('A')"]],
  ['Gives an empty string if there is a dot.', "f('a')", []],
  ['Throws if one is zero.', 'f(9, 3)', ['f(0, 3)', 'f(9, 0)']],
  ['The first of them if several are as long.', "f(['ab'])", ["f(['ab', 'ba'])"]],
  ['Free if `guests` is `null`.', 'f(9, 3)', ['f(9, null)']],
  ['Open if its `end` is `None`.', 'f([{ start: 1, end: 2 }])', ['f([{ start: 1, end: null }])']],
  ['`guests` is a number or `null`.', 'f(9, 3)', ['f(9, null)']],
  ['With one guest it is `null`.', 'f(9, 3)', []],
  ['`guests` is positive.', 'f(9, 3)', []],
  ['0 for an unknown name.', "a = A(); a.add('x'); a.f('y')", []],
])('with %j and %s, the untried cases are %j', (words, call, untried) => {
  const found = inputsOf(words, call)
    .all()
    .filter(({ changes, novelties }) => changes === 1 && novelties.some(({ isRuled }) => isRuled));
  expect([...new Set(found.map(({ probe }) => formatProbe(probe, 'javascript')))]).toEqual(untried);
});

test.each([
  [
    'a.js',
    'function f(a) { return a < 3 ? a.trim() : 0; }',
    ['a.trim()', '0', 'a <= 3 ? a.trim() : 0', 'a < 3 ? a : 0'],
  ],
  ['a.js', 'function f(a) { return Math.ceil(a / 2); }', ['Math.round(a / 2)', 'a / 2']],
  ['a.py', 'def f(a): return sorted(a) or None', ['sorted(a)', 'None', 'a or None']],
  ['a.py', 'def f(a): return [x // 2 for x in a if x]', ['[x / 2 for x in a if x]', '[x // 2 for x in a]']],
  ['a.js', 'function f(a) { while (a < 3) a++; return a; }', []],
  ['a.js', 'function f(a) { for (;;) { a++; if (a > 3) break; } return a; }', []],
])('the near misses in %s of %s', async (path, text, results) => {
  const [{ body }] = (await parseSource(path, text)).declarations;
  const misses = await nearMisses(path, text, body);
  expect(misses.map((each) => /return ([^;]*)/.exec(each.text)[1])).toEqual(results);
});

test.each([
  ['f({ start: 10, end: 40 })', 'f({ start: 40, end: 30 })', true],
  ['f(5, 1, 10)', 'f(5, 10, 10)', true],
  ['f(5, 1, 10)', 'f(12, 1, high=10)', false],
  ['f(2024, 7)', 'f(7, 7)', true],
  ["f('2-1')", "f('other')", true],
])('after %s, the design may not mean %s: %s', (known, call, isStrange) => {
  expect(inputsOf('', known, calleeOf('value', 'low', 'high')).describe(parseProbe(call)).isStrange).toBe(isStrange);
});

test.each([
  ['0', '0 for an empty list.', true],
  ['0', '0.5 for an empty list.', false],
  ['1', '-1 for an empty list.', false],
  ['true', 'It is true for a valid name, and false for an empty one.', false],
  ['raises ValueError', 'Adds up. Raises ValueError if it is empty.', true],
])('%s is what %j gives for the empty case: %s', (result, words, isGiven) => {
  expect(new Rules(words).give(result, 'empty')).toBe(isGiven);
});

const callsFrom = (known, surroundings) =>
  new Inputs(calleeOf('sum'), [parseProbe(known)], { words: '', code: '', ...surroundings })
    .all()
    .map(({ probe }) => formatProbe(probe, 'javascript'));

test('what a general sentence lets be null is tried', () => {
  const general = 'Its `end` is a day, or `null`.';
  expect(callsFrom('f({ start: 1, end: 2 })', { general })).toContain('f({ start: 1, end: null })');
});

test('a method is also called after one that changes its object', () => {
  const surroundings = { related: [parseProbe('new Cart().add(4)')], changing: ['add'] };
  expect(callsFrom('new Cart().f()', surroundings)).toContain('const myCart = new Cart(); myCart.add(4); myCart.f()');
});

test('a field or a new object gets a negative number only where the design speaks of one', () => {
  const hasNegative = (known, words) => callsFrom(known, { words }).some((call) => call.includes('-'));
  expect(hasNegative('f({ start: 1 })', '')).toBe(false);
  expect(hasNegative('new Cart(5).f()', '')).toBe(false);
  expect(hasNegative('f({ start: 1 })', 'Throws if `start` is negative.')).toBe(true);
});

test('a guess follows types, then names', () => {
  const [first] = guessedCalls({ name: 'f', parameters: [{ name: 'title' }, { name: 'a', type: 'list[int]' }] }, true);
  expect(formatProbe(first, 'python')).toBe("f('Hello big world', [2, 5])");
});

test.each(['javascript', 'python'])('every variation of any call is read back as it is written in %s', (family) => {
  const values = fc.array(fc.jsonValue({ maxDepth: 2 }), { maxLength: 2 });
  const holds = fc.property(values, (args) => {
    const known = `a = A(); a.g(); a.f(${JSON.stringify(args).slice(1, -1)})`;
    for (const { probe } of inputsOf('negative, blank', known).all()) {
      const text = formatProbe(probe, family);
      expect(formatProbe(parseProbe(text), family)).toBe(text);
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 20 });
});
