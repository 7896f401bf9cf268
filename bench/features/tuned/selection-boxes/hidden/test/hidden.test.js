import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contains, fromDrag, grow } from '../src/box.js';

test('fromDrag 1', () => {
  assert.deepEqual(fromDrag({ x: 9, y: 7 }, { x: 2, y: 3 }), { x: 2, y: 3, width: 7, height: 4 });
});

test('fromDrag 2', () => {
  assert.deepEqual(fromDrag({ x: 1, y: 20 }, { x: 6, y: 5 }), { x: 1, y: 5, width: 5, height: 15 });
});

test('contains 1', () => {
  const box = { x: 5, y: 5, width: 10, height: 4 };
  assert.deepEqual(contains(box, { x: 15, y: 9 }), true);
  assert.deepEqual(contains(box, { x: 5, y: 5 }), true);
});

test('contains 2', () => {
  const box = { x: 5, y: 5, width: 10, height: 4 };
  assert.deepEqual(contains(box, { x: 8, y: 10 }), false);
  assert.deepEqual(contains(box, { x: 4, y: 6 }), false);
});

test('grow 1', () => {
  const box = { x: 0, y: 1, width: 4, height: 2 };
  assert.deepEqual(grow(box, 3), { x: -3, y: -2, width: 10, height: 8 });
  assert.deepEqual(box, { x: 0, y: 1, width: 4, height: 2 });
});
