import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findStops, nextStop, rideMinutes } from '../src/journeys.js';

test('nextStop', () => {
  assert.deepEqual(nextStop('Stadium'), 'Airport');
  assert.deepEqual(nextStop('Airport'), null);
  assert.deepEqual(nextStop('Zoo'), null);
});

test('rideMinutes', () => {
  assert.deepEqual(rideMinutes('Castle', 'Castle'), 0);
  assert.deepEqual(rideMinutes('Airport', 'Harbour'), 15);
  assert.deepEqual(rideMinutes('Castle', 'Stadium'), 6);
});

test('findStops', () => {
  assert.deepEqual(findStops('st'), ['Stadium']);
  assert.deepEqual(findStops('HAR'), ['Harbour']);
  assert.deepEqual(findStops('port'), []);
  assert.deepEqual(findStops('m'), ['Museum', 'Market']);
});
