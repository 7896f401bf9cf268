import assert from 'node:assert/strict';
import { test } from 'node:test';
import { behindLeader, meanWeight, prizeWinners } from '../src/pumpkins.js';

test('meanWeight', () => {
  assert.deepEqual(meanWeight([40, 60]), 50);
  assert.deepEqual(meanWeight([10, 20, 60]), 30);
});

test('behindLeader', () => {
  assert.deepEqual(behindLeader([90, 70]), [0, 20]);
  assert.deepEqual(behindLeader([50, 80, 75]), [30, 0, 5]);
});

test('prizeWinners', () => {
  const ada = { grower: 'Ada', kilos: 80, cracked: false };
  assert.deepEqual(prizeWinners([ada]), ['Ada']);
  assert.deepEqual(prizeWinners([ada, { grower: 'Bo', kilos: 95, cracked: false }]), ['Bo', 'Ada']);
});
