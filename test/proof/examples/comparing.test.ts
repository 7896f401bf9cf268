import { expect, test } from 'vitest';
import { fence } from '../../design/support.ts';
import { hasPython, judged, tried } from './support.ts';

const JAVASCRIPT = `
export const same = (value) => value;
export const sum = (a, b) => a + b;
export const third = (n) => n / 3;
export const rounded = (n) => n / 3;
export const later = async (n) => { if (n < 0) throw new TooLow('below zero'); return n; };
export const upTo = function* (n) { for (let at = 1; at <= n; at++) yield at; };
export const stream = async function* (n) { yield n; };
export const lazy = (n) => () => [n];
export const day = (text) => new Date(text);
export const typo = (n) => m;
export const token = (n) => String(Math.random() * n);
export const point = (x) => new Point(x);
export const fromEnv = (name) => process.env[name] ?? 'none';
let count = 0;
export const next = (step) => (count += step);
export class TooLow extends RangeError {}
export class Point { constructor(x) { this.x = x; } }
`;

test('JavaScript compares as its tests do', async () => {
  const rows = [
    ['met', '`sum(0.1, 0.2)` → `0.3`'],
    ['gap', '`sum(1, 2)` → `"3"`'],
    ['gap', '`lazy(1)` → `[1]`'],
    ['gap', '`sum("1", "2")` → `12`'],
    ['gap', '`sum(1e12, 1)` → `1000000000000`'],
    ['gap', '`same(12.345)` → `12.35`'],
    ['met', '`third(1)` ≈ 0.33'],
    ['met', '`third(1)` → `0.333...`'],
    ['met', '`third(1)` → `0.333333`'],
    ['unverified', '`third(1)` → `0.33`'],
    ['gap', '`rounded(1)` → `0.33`'],
    ['met', '`same({ b: 1, a: [NaN], c: undefined })` → `{ a: [NaN], b: 1 }`'],
    ['gap', '`same({ a: 1, b: 2 })` → `{ a: 1 }`'],
    ['met', '`same({ a: 1, b: 2 })` → `{ a: 1, ... }`'],
    ['gap', '`same([1, 2])` → `[2, 1]`'],
    ['met', '`same([1, 2, 3])` → `[1, ..., 3]`'],
    ['unverified', '`same([1])` → `[...]`'],
    ['gap', '`same(undefined)` → `null`'],
    ['met', '`same(new Set([1, 2]))` → `Set(2) { 2, 1 }`'],
    ['met', "`same(new Map([['a', 1]]))` → `new Map([['a', 1]])`"],
    ['met', '`same("a-b")` → `a-b`'],
    ['gap', '`same("ab")` → `a-b`'],
    ['met', '`later(1)` → `1`'],
    ['met', '`later(-1)` rejects with RangeError'],
    ['met', '`later(-1)` throws `"below zero"`'],
    ['gap', '`later(-1)` throws TypeError'],
    ['gap', '`later(1)` throws'],
    ['gap', '`later(-1)` → `0`'],
    ['gap', '`typo(1)` throws'],
    ['met', '`upTo(2)` → `[1, 2]`'],
    ['met', '`stream(1)` → `[1]`'],
    ['met', '`day("2020-01-02")` → `new Date("2020-01-02")`'],
    ['gap', '`day("2020-01-02")` → `new Date("2020-01-03")`'],
    ['met', '`point(1)` → `{ x: 1 }`'],
    ['gap', '`point(1)` → `new Point(2)`'],
    ['unverified', '`token(1)` → `"0.5"`'],
    ['met', '`next(1)` → `1`'],
    ['met', '`next(2)` → `2`'],
    ['unverified', '`fromEnv("API_KEY")` → `"abc"`'],
    ['unverified', '`sum(1, 2)` → `4` if it is a holiday'],
    ['unverified', '`third()` → `401`'],
    ['unverified', '`Math.round(1.5)` → `2`'],
  ];
  expect(await judged(rows, { 'a.mjs': JAVASCRIPT })).toEqual(rows);
});

const PYTHON = `
import enum
from dataclasses import dataclass
from decimal import Decimal
def same(value=None): return value
def add(a, b=0): return a + b
def price(n): return Decimal(n) / 4
def up_to(n): return (each + 1 for each in range(n))
def greet(name): print("hello", name)
def colour(n): return Colour(n)
def point(x): return Point(x)
async def later(n):
    if n < 0: raise KeyError("below zero")
    return n
async def stream(n): yield n
class Colour(enum.Enum):
    RED = 1
    BLUE = 2
@dataclass
class Point:
    x: int
`;

test.skipIf(!hasPython)('Python compares as its tests do', async () => {
  const rows = [
    ['met', 'add(0.1, b=0.2)\n0.3'],
    ['met', 'add(1, 1)\n2.0'],
    ['gap', 'add(10000000000000000000000, 1)\n10000000000000000000000'],
    ['gap', 'same((1, 2))\n[1, 2]'],
    ['met', "same({1: {2, 3}, 'a': None})\n{'a': None, 1: {3, 2}}"],
    ['gap', "same(b'a')\n'a'"],
    ['met', 'price(1)\n0.25'],
    ['met', "price(1)\nDecimal('0.250')"],
    ['gap', "price(1)\nDecimal('0.5')"],
    ['met', 'list(up_to(2))\n[1, 2]'],
    ['gap', 'up_to(2)\n[1, 2]'],
    ['gap', 'same([up_to(2)])\n[[1, 2]]'],
    ['gap', 'same(range(2))\n[0, 1]'],
    ['met', 'same(range(2))\nrange(0, 2)'],
    ['gap', 'stream(1)\n[1]'],
    ['met', 'list(stream(1))\n[1]'],
    ['met', "greet('you')\nhello you"],
    ['gap', "greet('you')\nhello me"],
    ['met', "print(add('a', 'b'))\nab"],
    ['met', 'colour(1)\n<Colour.RED: 1>'],
    ['gap', 'colour(1)\nColour.BLUE'],
    ['met', 'point(1)\nPoint(x=1)'],
    ['gap', 'point(1)\nPoint(x=2)'],
    ['met', 'same(date(2020, 1, 2))\ndatetime.date(2020, 1, 2)'],
    ['met', 'await later(1)\n1'],
    ['met', 'later(-1)\nTraceback (most recent call last):\n  ...\nLookupError'],
    ['gap', 'later(-1)\nTraceback (most recent call last):\n  ...\nKeyError: above'],
    ['unverified', 'same.__globals__.get("a")\n1'],
  ];
  const asDoctest = (lines) => fence('pycon', ...lines.map((line) => `>>> ${line}`));
  expect(await judged(rows, { 'a.py': PYTHON }, asDoctest)).toEqual(rows);
});

test.each([
  ['upTo(2)', '[1, 2]'],
  ['stream(1)', '[1]'],
  ['same({ a: upTo(1) })', '{ a: [1] }'],
])('an iterator is no list in an assertion on %s', async (call, value) => {
  const { reasons } = await tried(fence('js', `expect(${call}).toEqual(${value});`), { 'a.mjs': JAVASCRIPT });
  expect(reasons).toEqual({ [call]: `it gives ${value} (with an iterator for a list) where the design has ${value}` });
});

test('the lines of a block build on each other', async () => {
  const cart = `export class Cart {
    lines = [];
    add(price) { if (price > 99) throw new RangeError('too dear'); this.lines.push(price); }
    total() { return this.lines.reduce((a, b) => a + b, 0); }
  }`;
  const session = (name, ...lines) => fence('js', `const ${name} = new Cart();`, ...lines);
  const { statuses, reasons } = await tried(
    [
      session('a', 'a.add(5);', 'a.total(); // 5', 'a.add(1); // [5, 1]', 'a.lines.length; // 3'),
      session('b', 'for (const n of [1, 2]) b.add(n);', 'b.total(); // 3'),
      session('c', 'c.add(100);', 'c.total(); // 100'),
      fence(
        'js',
        'beforeEach(() => {',
        '  seed();',
        '});',
        "it('adds', () => {",
        '  expect(new Cart().total()).toBe(9);',
        '});',
      ),
      '`Cart.total()` → `0`',
    ].join('\n\n'),
    { 'cart.mjs': cart },
  );
  expect(statuses).toEqual({
    'a.total()': 'met',
    'a.add(1)': 'unverified',
    'a.lines.length': 'gap',
    'b.total()': 'unverified',
    'c.total()': 'gap',
    'new Cart().total()': 'unverified',
    'Cart.total()': 'met',
  });
  expect(reasons['a.lines.length']).toBe('it gives 2 where the design has 3');
  expect(reasons['c.total()']).toBe('`c.add(100);` throws RangeError (too dear) where the design has 100');
});
