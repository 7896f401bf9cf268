import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isQuietHour, pitchesFor } from '../src/pitches.js';
import { stayPrice, visitorTax } from '../src/prices.js';

test('pitchesFor', () => {
  assert.deepEqual(pitchesFor([], 4), []);
  assert.deepEqual(pitchesFor([{ number: 5, metres: 8, taken: true }], 4), []);
  assert.deepEqual(
    pitchesFor(
      [
        { number: 9, metres: 5, taken: false },
        { number: 4, metres: 4, taken: false },
        { number: 3, metres: 7, taken: false },
      ],
      5,
    ),
    [9, 3],
  );
});

test('isQuietHour', () => {
  assert.deepEqual(isQuietHour(21), false);
  assert.deepEqual(isQuietHour(22), true);
  assert.deepEqual(isQuietHour(0), true);
  assert.deepEqual(isQuietHour(6), true);
  assert.deepEqual(isQuietHour(7), false);
});

test('stayPrice', () => {
  assert.deepEqual(stayPrice(6, 15), 90);
  assert.deepEqual(stayPrice(7, 15), 90);
  assert.deepEqual(stayPrice(14, 10), 130);
});

test('visitorTax', () => {
  assert.deepEqual(visitorTax([]), 0);
  assert.deepEqual(visitorTax([16, 15]), 2);
  assert.deepEqual(visitorTax([70, 3, 19, 45]), 6);
});
