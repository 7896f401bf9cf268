import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptySquares, fits, lengthHint } from '../src/clues.js';

test('lengthHint', () => {
  assert.deepEqual(lengthHint('a'), '(1)');
  assert.deepEqual(lengthHint('cup of tea'), '(3,2,3)');
  assert.deepEqual(lengthHint('lighthouse keeper'), '(10,6)');
});

test('emptySquares', () => {
  assert.deepEqual(emptySquares('cat'), 0);
  assert.deepEqual(emptySquares(''), 0);
  assert.deepEqual(emptySquares('????'), 4);
});

test('fits', () => {
  assert.deepEqual(fits('cats', 'c?t'), false);
  assert.deepEqual(fits('ca', 'ca?'), false);
  assert.deepEqual(fits('owl', '???'), true);
});
