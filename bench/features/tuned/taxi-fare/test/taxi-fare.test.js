import assert from 'node:assert/strict';
import { test } from 'node:test';
import { routeLength } from '../src/distance.js';
import { fare, isNight } from '../src/fare.js';

test('adds legs', () => {
  assert.deepEqual(routeLength([400, 600]), 1000);
  assert.deepEqual(routeLength([250]), 250);
});

test('charges by distance', () => {
  assert.deepEqual(fare(5), 1000);
  assert.deepEqual(fare(12), 2400);
});

test('knows the night', () => {
  assert.deepEqual(isNight(23), true);
  assert.deepEqual(isNight(12), false);
});
