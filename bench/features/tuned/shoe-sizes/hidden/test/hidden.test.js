import assert from 'node:assert/strict';
import { test } from 'node:test';
import { euSize, nextSizeUp, sizeLabel } from '../src/sizes.js';

test('euSize', () => {
  assert.deepEqual(euSize(2), null);
  assert.deepEqual(euSize(11), 46);
  assert.deepEqual(euSize(7), 41);
});

test('sizeLabel', () => {
  assert.deepEqual(sizeLabel(13), 'UK 13');
  assert.deepEqual(sizeLabel(10), 'UK 10 / EU 44');
  assert.deepEqual(sizeLabel(3), 'UK 3');
});

test('nextSizeUp', () => {
  assert.deepEqual(nextSizeUp([], 6), null);
  assert.deepEqual(nextSizeUp([5, 6], 6), null);
  assert.deepEqual(nextSizeUp([11, 8, 10, 9], 8), 9);
});
