import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bestLap, clock, lapsUnder } from '../src/laps.js';

test('bestLap', () => {
  assert.deepEqual(bestLap([]), null);
  assert.deepEqual(bestLap([100, 99, 101]), 99);
});

test('lapsUnder', () => {
  assert.deepEqual(lapsUnder([60, 59, 61], 60), 1);
  assert.deepEqual(lapsUnder([], 60), 0);
});

test('clock', () => {
  assert.deepEqual(clock(65), '1:05');
  assert.deepEqual(clock(120), '2:00');
  assert.deepEqual(clock(42), '0:42');
});
