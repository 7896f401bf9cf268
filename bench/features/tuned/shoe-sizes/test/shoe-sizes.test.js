import assert from 'node:assert/strict';
import { test } from 'node:test';
import { euSize, nextSizeUp, sizeLabel } from '../src/sizes.js';

test('euSize', () => {
  assert.deepEqual(euSize(8), 42);
  assert.deepEqual(euSize(5), 38);
});

test('sizeLabel', () => {
  assert.deepEqual(sizeLabel(8), 'UK 8 / EU 42');
  assert.deepEqual(sizeLabel(4), 'UK 4 / EU 37');
});

test('nextSizeUp', () => {
  assert.deepEqual(nextSizeUp([5, 7, 9], 6), 7);
  assert.deepEqual(nextSizeUp([9, 4, 8], 5), 8);
});
