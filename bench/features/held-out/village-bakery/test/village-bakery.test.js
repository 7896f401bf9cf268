import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isOvenReady, nutFreeLoaves } from '../src/loaves.js';
import { dayOldTotal, rollsPrice } from '../src/till.js';

test('nutFreeLoaves', () => {
  assert.deepEqual(nutFreeLoaves([{ name: 'rye', grams: 500, nuts: false }], 800), ['rye']);
  assert.deepEqual(nutFreeLoaves([{ name: 'cob', grams: 900, nuts: false }], 800), []);
});

test('isOvenReady', () => {
  assert.deepEqual(isOvenReady(230), true);
  assert.deepEqual(isOvenReady(150), false);
});

test('rollsPrice', () => {
  assert.deepEqual(rollsPrice(3), 120);
  assert.deepEqual(rollsPrice(7), 240);
});

test('dayOldTotal', () => {
  assert.deepEqual(dayOldTotal([300]), 200);
  assert.deepEqual(dayOldTotal([250, 400]), 450);
});
