import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptySquares, fits, lengthHint } from '../src/clues.js';

test('lengthHint', () => {
  assert.deepEqual(lengthHint('otter'), '(5)');
  assert.deepEqual(lengthHint('ice cream'), '(3,5)');
});

test('emptySquares', () => {
  assert.deepEqual(emptySquares('c?t'), 1);
  assert.deepEqual(emptySquares('??a?'), 3);
});

test('fits', () => {
  assert.deepEqual(fits('cat', 'c?t'), true);
  assert.deepEqual(fits('dog', 'c?t'), false);
});
