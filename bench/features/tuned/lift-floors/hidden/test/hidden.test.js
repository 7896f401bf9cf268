import assert from 'node:assert/strict';
import { test } from 'node:test';
import { direction, floorLabel, floorsTravelled } from '../src/lift.js';

test('floorLabel', () => {
  assert.deepEqual(floorLabel(0), 'G');
  assert.deepEqual(floorLabel(-3), 'B3');
  assert.deepEqual(floorLabel(12), '12');
});

test('direction', () => {
  assert.deepEqual(direction(2, 2), null);
  assert.deepEqual(direction(-2, -1), 'up');
  assert.deepEqual(direction(0, -1), 'down');
});

test('floorsTravelled', () => {
  assert.deepEqual(floorsTravelled([5]), 0);
  assert.deepEqual(floorsTravelled([2, 6, -1]), 11);
});
