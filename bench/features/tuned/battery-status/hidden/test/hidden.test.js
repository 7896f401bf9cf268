import assert from 'node:assert/strict';
import { test } from 'node:test';
import { afterCharging, bars, shouldWarn } from '../src/battery.js';

test('bars', () => {
  assert.deepEqual(bars(0), 0);
  assert.deepEqual(bars(1), 1);
  assert.deepEqual(bars(25), 1);
  assert.deepEqual(bars(76), 4);
});

test('shouldWarn', () => {
  assert.deepEqual(shouldWarn(15, false), true);
  assert.deepEqual(shouldWarn(16, false), false);
  assert.deepEqual(shouldWarn(5, true), false);
});

test('afterCharging', () => {
  assert.deepEqual(afterCharging(90, 30), 100);
  assert.deepEqual(afterCharging(30, 0), 30);
  assert.deepEqual(afterCharging(0, 49), 98);
});
