import assert from 'node:assert/strict';
import { test } from 'node:test';
import { afterCharging, bars, shouldWarn } from '../src/battery.js';

test('shows bars', () => {
  assert.deepEqual(bars(100), 4);
  assert.deepEqual(bars(40), 2);
});

test('warns', () => {
  assert.deepEqual(shouldWarn(5, false), true);
  assert.deepEqual(shouldWarn(60, false), false);
});

test('charges', () => {
  assert.deepEqual(afterCharging(20, 10), 40);
  assert.deepEqual(afterCharging(55, 1), 57);
});
