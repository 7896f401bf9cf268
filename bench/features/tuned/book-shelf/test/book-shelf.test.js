import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Shelf } from '../src/shelf.js';

test('finds a title', () => {
  const shelf = new Shelf();
  shelf.add('Emma', 400);
  assert.deepEqual(shelf.has('Emma'), true);
  assert.deepEqual(shelf.has('Ivanhoe'), false);
});

test('adds pages', () => {
  const shelf = new Shelf();
  shelf.add('Emma', 400);
  shelf.add('Kim', 300);
  assert.deepEqual(shelf.totalPages(), 700);
});

test('lists long books', () => {
  const shelf = new Shelf();
  shelf.add('Emma', 400);
  shelf.add('Kim', 300);
  assert.deepEqual(shelf.longerThan(350), ['Emma']);
  assert.deepEqual(shelf.longerThan(500), []);
});
