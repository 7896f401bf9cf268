import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextPage, pageCount, pageOf } from '../src/pages.js';

test('counts pages', () => {
  assert.deepEqual(pageCount(10, 5), 2);
  assert.deepEqual(pageCount(11, 5), 3);
});

test('cuts a page', () => {
  assert.deepEqual(pageOf([1, 2, 3, 4, 5], 1, 2), [1, 2]);
  assert.deepEqual(pageOf([1, 2, 3, 4, 5], 2, 2), [3, 4]);
});

test('turns the page', () => {
  assert.deepEqual(nextPage(1, 3), 2);
  assert.deepEqual(nextPage(2, 3), 3);
});
