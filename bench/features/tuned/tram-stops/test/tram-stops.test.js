import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findStops, nextStop, rideMinutes } from '../src/journeys.js';

test('nextStop', () => {
  assert.deepEqual(nextStop('Harbour'), 'Museum');
  assert.deepEqual(nextStop('Castle'), 'Market');
});

test('rideMinutes', () => {
  assert.deepEqual(rideMinutes('Harbour', 'Museum'), 3);
  assert.deepEqual(rideMinutes('Museum', 'Stadium'), 9);
});

test('findStops', () => {
  assert.deepEqual(findStops('Ca'), ['Castle']);
  assert.deepEqual(findStops('M'), ['Museum', 'Market']);
});
