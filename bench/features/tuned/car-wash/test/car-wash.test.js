import assert from 'node:assert/strict';
import { test } from 'node:test';
import { canRun, readyToWash } from '../src/bays.js';
import { hooverMinutes, washPrice } from '../src/till.js';

test('readyToWash', () => {
  assert.deepEqual(readyToWash([{ plate: 'AB1', height: 150, paid: true }]), ['AB1']);
  assert.deepEqual(readyToWash([{ plate: 'CD2', height: 250, paid: true }]), []);
});

test('canRun', () => {
  assert.deepEqual(canRun(15, 10), true);
  assert.deepEqual(canRun(-4, 10), false);
});

test('washPrice', () => {
  assert.deepEqual(washPrice(1), 11);
  assert.deepEqual(washPrice(2), 14);
});

test('hooverMinutes', () => {
  assert.deepEqual(hooverMinutes(1), 4);
  assert.deepEqual(hooverMinutes(4), 21);
});
