import assert from 'node:assert/strict';
import { test } from 'node:test';
import { behindLeader, meanWeight, prizeWinners } from '../src/pumpkins.js';

test('meanWeight', () => {
  assert.deepEqual(meanWeight([]), null);
  assert.deepEqual(meanWeight([10, 10, 11]), 10);
  assert.deepEqual(meanWeight([10, 11, 11]), 11);
});

test('behindLeader', () => {
  assert.deepEqual(behindLeader([]), []);
  assert.deepEqual(behindLeader([64]), [0]);
  assert.deepEqual(behindLeader([9, 120, 120, 85]), [111, 0, 0, 35]);
});

test('prizeWinners', () => {
  assert.deepEqual(prizeWinners([]), []);
  assert.deepEqual(prizeWinners([{ grower: 'Cy', kilos: 200, cracked: true }]), []);
  const entry = (grower, kilos, cracked = false) => ({ grower, kilos, cracked });
  const entries = [entry('Ada', 9), entry('Bo', 70), entry('Cy', 200, true), entry('Di', 110), entry('Ed', 85)];
  assert.deepEqual(prizeWinners(entries), ['Di', 'Ed', 'Bo']);
});
