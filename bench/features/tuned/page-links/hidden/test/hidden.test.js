import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextPage, pageCount, pageOf } from '../src/pages.js';

test('pageCount', () => {
  assert.deepEqual(pageCount(0, 5), 1);
  assert.deepEqual(pageCount(1, 5), 1);
  assert.deepEqual(pageCount(100, 7), 15);
});

test('pageOf', () => {
  assert.deepEqual(pageOf([1, 2, 3, 4, 5], 3, 2), [5]);
  assert.deepEqual(pageOf([1, 2, 3, 4, 5], 1, 10), [1, 2, 3, 4, 5]);
});

test('nextPage', () => {
  assert.deepEqual(nextPage(3, 3), null);
  assert.deepEqual(nextPage(1, 1), null);
  assert.deepEqual(nextPage(7, 9), 8);
});
