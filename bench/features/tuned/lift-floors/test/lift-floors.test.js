import assert from 'node:assert/strict';
import { test } from 'node:test';
import { direction, floorLabel, floorsTravelled } from '../src/lift.js';

test('labels floors', () => {
  assert.deepEqual(floorLabel(4), '4');
  assert.deepEqual(floorLabel(-1), 'B1');
});

test('knows the direction', () => {
  assert.deepEqual(direction(1, 5), 'up');
  assert.deepEqual(direction(3, 2), 'down');
});

test('adds up the way', () => {
  assert.deepEqual(floorsTravelled([0, 3]), 3);
  assert.deepEqual(floorsTravelled([1, 4, 6]), 5);
});
