import test from 'node:test';
import assert from 'node:assert/strict';
import Tap from '../lib/reporters/tap.js';
import Reporter from '../lib/reporters/base.js';
const g = { path: '/a', ok: true }, b = { path: '/b', ok: false };

test('hidden 1', () => {
  assert.deepEqual(new Tap([]) instanceof Reporter, true);
});

test('hidden 2', () => {
  assert.deepEqual(new Tap([g, g, b]).header(), '1..3');
});

test('hidden 3', () => {
  assert.deepEqual(new Tap([]).line(g, 9), 'ok 10 - /a');
});

test('hidden 4', () => {
  assert.deepEqual(new Tap([]).line(b, 0), 'not ok 1 - /b');
});

test('hidden 5', () => {
  assert.deepEqual(new Tap([b, g, b]).footer(), '# failed 2 of 3');
});

test('hidden 6', () => {
  assert.deepEqual(new Tap([]).footer(), '# all ok');
});

test('hidden 7', () => {
  assert.deepEqual(new Tap([g, b]).render(), '1..2\nok 1 - /a\nnot ok 2 - /b\n# failed 1 of 2');
});
