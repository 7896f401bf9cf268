import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fillRow, swapStitches } from '../src/rows.js';
import { ballsNeeded } from '../src/yarn.js';

test('swapStitches', () => {
  assert.deepEqual(swapStitches('kkp'), 'ppk');
  assert.deepEqual(swapStitches('p'), 'k');
});

test('fillRow', () => {
  assert.deepEqual(fillRow('kp', 4), 'kpkp');
  assert.deepEqual(fillRow('k', 3), 'kkk');
});

test('ballsNeeded', () => {
  assert.deepEqual(ballsNeeded(400, 100), 4);
  assert.deepEqual(ballsNeeded(150, 50), 3);
});
