import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Shelf } from '../src/shelf.js';

test('empty', () => {
  const shelf = new Shelf();
  assert.deepEqual(shelf.has('Kim'), false);
  assert.deepEqual(shelf.totalPages(), 0);
  assert.deepEqual(shelf.longerThan(1), []);
});

test('longerThan', () => {
  const shelf = new Shelf();
  shelf.add('Kim', 300);
  shelf.add('Emma', 400);
  assert.deepEqual(shelf.longerThan(300), ['Emma']);
  assert.deepEqual(shelf.longerThan(10), ['Kim', 'Emma']);
});
