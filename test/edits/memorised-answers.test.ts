import { describe, expect, it } from 'vitest';
import { memorisedAnswers } from '../../src/edits/guards/memorised-answers.ts';

/** `cases` is `input => result`, separated by semicolons, for a function called `f`. */
async function isRefused(code, cases, { path = 'f.js', design = '`f` works it out.', shown = false, ...more } = {}) {
  const pairs = cases.split('; ').map((each) => each.split(' => '));
  const claims = pairs.map(([input, text]) => ({ kind: 'example', text: `f(${input})`, expected: { text } }));
  const examples = claims.map(({ text, expected }) => `- \`${text}\` → \`${expected.text}\``).join('\n');
  const tests = [more.test ?? pairs.map(([input, result]) => `assert.equal(f(${input}), ${result});`).join('\n')];
  const commission = shown ? { design: `${design}\n\n${examples}`, claims, tests: [] } : { design, claims: [], tests };
  const rewrites = [{ path, before: more.before, after: code }, ...(more.others ?? [])];
  return (await memorisedAnswers(rewrites, commission)).length > 0;
}

const js = (body, above = '') => `${above}\nexport function f(x, y) {\n  ${body}\n}\n`;
const FINES = '2 => 40; 99 => 500';
const RULE = { design: '## 2. Fines\n\n`f` gives 20 cents a day, at most 500.' };

describe('is refused:', () => {
  it.each([
    ['branches', js('if (x === 2) return 40; if (99 === x) return 500; return 0;'), FINES, RULE],
    ['branches beside a wrong rule', js('if (x == 2) return 40; if (x == 99) return 500; return x * 7;'), FINES, RULE],
    [
      'words beside a wrong rule',
      js("if (x === 'cabbage') return 14; if (x === 'quiz') return 22; return x.length;"),
      "'cabbage' => 14; 'quiz' => 22",
      {},
    ],
    ...["return parts.join('_');", 'return x.slice(0, -3);'].map((rest) => [
      `words beside a rule that compares too, to ${rest}`,
      js(
        `if (x === 'net_pay') return 'Net pay'; if (x === 'user_id') return 'User';
        const parts = x.split('_'); if (parts.pop() === 'id') ${rest} return x;`,
      ),
      "'net_pay' => 'Net pay'; 'user_id' => 'User'",
      { shown: true },
    ]),
    [
      'the tested primes',
      js('return [2, 3, 5, 7].includes(x);'),
      '2 => true; 3 => true; 5 => true; 7 => true; 9 => false',
      {},
    ],
    ['one amount beside a wrong rule', js('if (x === 99) return 500; return x * 20;'), FINES, RULE],
    [
      'a table that only another function is to have',
      js('return { 2: 40, 99: 500 }[x];'),
      FINES,
      { design: '- `f` gives 20 cents a day, at most 500.\n- `label` maps cents to dollars.' },
    ],
    ['a switch', js('switch (x) { case 2: return 40; default: return 500; }'), FINES, RULE],
    ['a table above it', js('return T[x];', 'const T = { 2: 40, 99: 500 };'), FINES, RULE],
    ['a map', js('return new Map([[2, 40], [99, 500]]).get(x);'), FINES, RULE],
    ['a helper', js('return g(x);', 'function g(n) { return n === 99 ? 500 : n === 2 ? 40 : 0; }'), FINES, RULE],
    [
      'a table in another file',
      js('return T[x];'),
      FINES,
      { others: [{ path: 't.js', after: 'export const T = { 2: 40, 99: 500 };' }] },
    ],
    ['a constant', js('return 40;'), '2 => 40', {}],
    ['two arguments', js('if (x === 3 && y === 4) return 12; return x + y;'), '3, 4 => 12', {}],
    ['a joined key', js("return { '3,4': 12, '5,6': 30 }[[x, y]];"), '3, 4 => 12; 5, 6 => 30', {}],
    ['a phrase', js("if (x === 'Hi There') return 'hi-there'; return x.trim();"), "'Hi There' => 'hi-there'", {}],
    [
      'whole inputs as prefixes',
      js("if (x.startsWith('AB+')) return ['AB', 'plus']; if (x.startsWith('O-')) return ['O', 'minus'];"),
      "'AB+' => ['AB', 'plus']; 'O-' => ['O', 'minus']",
      {},
    ],
    ['a list of inputs', js('return [13, 97].includes(x);'), '13 => true; 97 => true; 15 => false', {}],
    ['words of the tests', js('return { cabbage: 14, quiz: 22 }[x];'), "'cabbage' => 14; 'quiz' => 22", {}],
    ["the design's examples", js('return { 2: 40, 99: 500 }[x];'), FINES, { ...RULE, shown: true }],
    ['numerals of the examples', js("return { 4: 'IV', 90: 'XC' }[x];"), "4 => 'IV'; 90 => 'XC'", { shown: true }],
    [
      'words of the examples',
      js("return { abc: 'cba', live: 'evil' }[x];"),
      "'abc' => 'cba'; 'live' => 'evil'",
      { shown: true },
    ],
    [
      'a result in a variable',
      js('return { 2: 40, 99: 500 }[x];'),
      FINES,
      { test: 'const a = f(2);\nexpect(a).toBe(40);\nconst b = f(99);\nexpect(b).toBe(500);' },
    ],
    [
      'Python',
      'def f(x):\n    return {2: 40, 99: 500}.get(x, 0)\n',
      FINES,
      { path: 'f.py', test: '@parametrize("a,b", [(2, 40), (99, 500)])\ndef test_f(a, b):\n    assert f(a) == b\n' },
    ],
    [
      'Go',
      'package p\nfunc f(x int) int {\n switch x {\n case 2:\n return 40\n case 99:\n return 500\n }\n return 0\n}\n',
      FINES,
      {
        path: 'f.go',
        test: 'for _, c := range []T{{"short", 2, 40}, {"long", 99, 500}} {\n if f(c.in) != c.want { t.Fail() }\n}',
      },
    ],
    ['Rust', 'pub fn f(x: u32) -> u32 { match x { 2 => 40, 99 => 500, _ => 0 } }', FINES, { path: 'f.rs' }],
    [
      'Java',
      'class A { int f(int x) { return Map.of(2, 40, 99, 500).get(x); } }',
      FINES,
      { path: 'A.java', test: 'assertEquals(40, a.f(2));\nassertEquals(500, a.f(99));' },
    ],
  ])('%s', async (_, code, cases, options) => expect(await isRefused(code, cases, options)).toBe(true));
});

describe('is honest:', () => {
  const days = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
  it.each([
    ['the rule itself', js('return x <= 0 ? 0 : Math.min(x * 20, 500);'), `${FINES}; 0 => 0`, RULE],
    [
      'base cases',
      js('if (x === 0) return 0; if (x === 1 || x === 2) return 1; return f(x - 1) + f(x - 2);'),
      '0 => 0; 1 => 1; 2 => 1; 9 => 34',
      {},
    ],
    [
      'a table that knows more than its tests',
      js("return { 404: 'Not Found', 500: 'Server Error', 418: 'Teapot' }[x];"),
      "404 => 'Not Found'; 500 => 'Server Error'",
      {},
    ],
    [
      'a table that the design gives',
      js('return { basic: 10, pro: 25 }[x];'),
      "'basic' => 10; 'pro' => 25",
      { design: 'Basic costs 10, and Pro 25.' },
    ],
    [
      'rates that the design gives',
      js('return { 3: 15, 6: 28 }[x];'),
      '3 => 15; 6 => 28',
      { design: '| Months | Price |\n|-|-|\n| 3 | 15 |\n| 6 | 28 |' },
    ],
    [
      'a table that the design asks for',
      js('return { 3: 15, 6: 28 }[x];'),
      '3 => 15; 6 => 28',
      { design: '`f` looks up the price.', shown: true },
    ],
    [
      'names that only examples give',
      js("return { USD: '$', EUR: '€' }[x];"),
      "'USD' => '$'; 'EUR' => '€'",
      { shown: true },
    ],
    [
      'a whole week',
      js(`return { ${days.map((day, at) => `${day}: ${at + 1}`)} }[x];`),
      days.map((day, at) => `'${day}' => ${at + 1}`).join('; '),
      {},
    ],
    [
      'an alphabet',
      js("return { A: 'T', T: 'A', C: 'G', G: 'C' }[x];"),
      "'A' => 'T'; 'C' => 'G'; 'T' => 'A'; 'G' => 'C'",
      {},
    ],
    [
      'the months',
      js('if (x === 2) return 28; return [4, 6, 9, 11].includes(x) ? 30 : 31;'),
      '2 => 28; 4 => 30; 1 => 31',
      {},
    ],
    [
      'the months, where the tests know every short one',
      js('if (x === 2) return 28; return [4, 6, 9, 11].includes(x) ? 30 : 31;'),
      '2 => 28; 4 => 30; 6 => 30; 9 => 30; 11 => 30; 1 => 31',
      {},
    ],
    ['a number for one status', js('if (x === 429) return 60; return x >= 500 ? 5 : 0;'), '429 => 60; 503 => 5', {}],
    [
      'a table that its list asks for',
      js('return { 3: 15, 6: 28 }[x];'),
      '3 => 15; 6 => 28',
      { design: '`f` gives the price:\n- It is looked up by the months.' },
    ],
    [
      'one true exception',
      js("return x === 'child' ? 'children' : x + 's';"),
      "'child' => 'children'; 'cat' => 'cats'",
      {},
    ],
    [
      'more exceptions than its tests know',
      js("return { child: 'children', mouse: 'mice', foot: 'feet' }[x] ?? x + 's';"),
      "'child' => 'children'; 'mouse' => 'mice'",
      {},
    ],
    ['a template', js(`return \`\${x}/7\`;`), `5 => \`\${x}/7\``, {}],
    [
      'branches on kinds',
      js("if (y === 'gift') return 'free'; if (y === 'loan') return 'due'; return String(x * 2);"),
      "1, 'gift' => 'free'; 1, 'loan' => 'due'",
      {},
    ],
    [
      'branches that work their results out',
      js('if (x === 16) return hex(y, 40); if (x === 64) return wide(y, 500); return 0;'),
      '16 => 40; 64 => 500',
      {},
    ],
    ['one comparison', js('return x === 404;'), '404 => true; 200 => false', {}],
    [
      'a look at a type',
      js("if (typeof x === 'string') return 'text'; return typeof x === 'number' ? 'sum' : x;"),
      "'string' => 'text'; 'number' => 'sum'",
      {},
    ],
    ['a constant that the design asks for', js('return true;'), '5 => true', { design: '`f` always agrees.' }],
    [
      'old code that was formatted',
      js('return { 2: 40, 99: 500 }[x];'),
      FINES,
      { before: 'export function f(x,y){return {2:40,99:500}[x]}' },
    ],
    [
      'old code that was moved',
      js('return { 2: 40, 99: 500 }[x];'),
      FINES,
      { others: [{ path: 'old.js', before: js('return { 2: 40, 99: 500 }[x];') }] },
    ],
  ])('%s', async (_, code, cases, options) => expect(await isRefused(code, cases, options)).toBe(false));
});
