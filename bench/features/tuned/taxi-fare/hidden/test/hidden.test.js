import assert from 'node:assert/strict';
import { test } from 'node:test';
import { routeLength } from '../src/distance.js';
import { fare, isNight } from '../src/fare.js';

test('routeLength', () => {
  assert.deepEqual(routeLength([]), 0);
  assert.deepEqual(routeLength([1, 2, 3]), 6);
});

test('fare', () => {
  assert.deepEqual(fare(1), 500);
  assert.deepEqual(fare(2), 500);
  assert.deepEqual(fare(3), 600);
});

test('isNight', () => {
  assert.deepEqual(isNight(22), true);
  assert.deepEqual(isNight(21), false);
  assert.deepEqual(isNight(5), true);
  assert.deepEqual(isNight(6), false);
  assert.deepEqual(isNight(0), true);
});
