import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isSquare, rookReaches, squareAbove } from '../src/squares.js';

test('isSquare', () => {
  assert.deepEqual(isSquare('a1'), true);
  assert.deepEqual(isSquare('h8'), true);
  assert.deepEqual(isSquare('a9'), false);
  assert.deepEqual(isSquare('E4'), false);
  assert.deepEqual(isSquare('e44'), false);
});

test('rookReaches', () => {
  assert.deepEqual(rookReaches('b3', 'g3'), true);
  assert.deepEqual(rookReaches('d8', 'd2'), true);
  assert.deepEqual(rookReaches('d4', 'd4'), false);
  assert.deepEqual(rookReaches('d4', 'e5'), false);
});

test('squareAbove', () => {
  assert.deepEqual(squareAbove('h7'), 'h8');
  assert.deepEqual(squareAbove('c8'), null);
});
