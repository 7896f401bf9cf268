import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contains, fromDrag, grow } from '../src/box.js';

test('fromDrag 1', () => {
  assert.deepEqual(fromDrag({ x: 1, y: 2 }, { x: 5, y: 8 }), { x: 1, y: 2, width: 4, height: 6 });
});

test('fromDrag 2', () => {
  assert.deepEqual(fromDrag({ x: 0, y: 0 }, { x: 30, y: 10 }), { x: 0, y: 0, width: 30, height: 10 });
});

test('contains 1', () => {
  assert.deepEqual(contains({ x: 0, y: 0, width: 10, height: 10 }, { x: 4, y: 5 }), true);
});

test('contains 2', () => {
  assert.deepEqual(contains({ x: 0, y: 0, width: 10, height: 10 }, { x: 14, y: 5 }), false);
});

test('grow 1', () => {
  assert.deepEqual(grow({ x: 10, y: 10, width: 20, height: 30 }, 2), { x: 8, y: 8, width: 24, height: 34 });
});

test('grow 2', () => {
  assert.deepEqual(grow({ x: 5, y: 8, width: 1, height: 1 }, 5), { x: 0, y: 3, width: 11, height: 11 });
});
