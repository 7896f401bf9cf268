import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isQuietHour, pitchesFor } from '../src/pitches.js';
import { stayPrice, visitorTax } from '../src/prices.js';

test('pitchesFor', () => {
  assert.deepEqual(pitchesFor([{ number: 1, metres: 6, taken: false }], 4), [1]);
  assert.deepEqual(pitchesFor([{ number: 2, metres: 3, taken: false }], 4), []);
});

test('isQuietHour', () => {
  assert.deepEqual(isQuietHour(23), true);
  assert.deepEqual(isQuietHour(14), false);
});

test('stayPrice', () => {
  assert.deepEqual(stayPrice(3, 20), 60);
  assert.deepEqual(stayPrice(10, 20), 180);
});

test('visitorTax', () => {
  assert.deepEqual(visitorTax([34, 36]), 4);
  assert.deepEqual(visitorTax([40, 8]), 2);
});
