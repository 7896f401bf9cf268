import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isOvenReady, nutFreeLoaves } from '../src/loaves.js';
import { dayOldTotal, rollsPrice } from '../src/till.js';

test('nutFreeLoaves', () => {
  assert.deepEqual(nutFreeLoaves([], 800), []);
  assert.deepEqual(nutFreeLoaves([{ name: 'walnut', grams: 400, nuts: true }], 800), []);
  const spelt = { name: 'spelt', grams: 500, nuts: false };
  assert.deepEqual(nutFreeLoaves([spelt, { name: 'cob', grams: 400, nuts: false }], 500), ['spelt', 'cob']);
});

test('isOvenReady', () => {
  assert.deepEqual(isOvenReady(219), false);
  assert.deepEqual(isOvenReady(220), true);
  assert.deepEqual(isOvenReady(240), true);
  assert.deepEqual(isOvenReady(241), false);
});

test('rollsPrice', () => {
  assert.deepEqual(rollsPrice(0), 0);
  assert.deepEqual(rollsPrice(6), 200);
  assert.deepEqual(rollsPrice(16), 560);
});

test('dayOldTotal', () => {
  assert.deepEqual(dayOldTotal([]), 0);
  assert.deepEqual(dayOldTotal([120]), 50);
  assert.deepEqual(dayOldTotal([150, 90, 320]), 320);
});
