import assert from 'node:assert/strict';
import { test } from 'node:test';
import { canRun, readyToWash } from '../src/bays.js';
import { hooverMinutes, washPrice } from '../src/till.js';

test('readyToWash', () => {
  assert.deepEqual(readyToWash([]), []);
  assert.deepEqual(readyToWash([{ plate: 'EF3', height: 140, paid: false }]), []);
  const van = { plate: 'ZZ9', height: 210, paid: true };
  assert.deepEqual(readyToWash([van, { plate: 'AB1', height: 150, paid: true }]), ['ZZ9', 'AB1']);
});

test('canRun', () => {
  assert.deepEqual(canRun(0, 10), false);
  assert.deepEqual(canRun(1, 60), true);
  assert.deepEqual(canRun(20, 61), false);
});

test('washPrice', () => {
  assert.deepEqual(washPrice(0), 8);
  assert.deepEqual(washPrice(4), 20);
  assert.deepEqual(washPrice(6), 20);
});

test('hooverMinutes', () => {
  assert.deepEqual(hooverMinutes(2), 8);
  assert.deepEqual(hooverMinutes(3), 17);
  assert.deepEqual(hooverMinutes(6), 29);
});
