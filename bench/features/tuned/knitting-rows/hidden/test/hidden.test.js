import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fillRow, swapStitches } from '../src/rows.js';
import { ballsNeeded } from '../src/yarn.js';

test('swapStitches', () => {
  assert.deepEqual(swapStitches(''), '');
  assert.deepEqual(swapStitches('kpkp'), 'pkpk');
  assert.deepEqual(swapStitches('kkkk'), 'pppp');
});

test('fillRow', () => {
  assert.deepEqual(fillRow('kkp', 7), 'kkpkkpk');
  assert.deepEqual(fillRow('kkpp', 3), 'kkp');
  assert.deepEqual(fillRow('kp', 0), '');
});

test('ballsNeeded', () => {
  assert.deepEqual(ballsNeeded(401, 100), 5);
  assert.deepEqual(ballsNeeded(10, 100), 1);
  assert.deepEqual(ballsNeeded(0, 100), 0);
});
