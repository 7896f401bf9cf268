import assert from 'node:assert/strict';
import { test } from 'node:test';
import { areNeighbours, placeFromSun, planetsBeyond } from '../src/facts.js';

test('placeFromSun', () => {
  assert.deepEqual(placeFromSun('Earth'), 3);
  assert.deepEqual(placeFromSun('Saturn'), 6);
});

test('planetsBeyond', () => {
  assert.deepEqual(planetsBeyond('Uranus'), ['Neptune']);
  assert.deepEqual(planetsBeyond('Saturn'), ['Uranus', 'Neptune']);
});

test('areNeighbours', () => {
  assert.deepEqual(areNeighbours('Earth', 'Mars'), true);
  assert.deepEqual(areNeighbours('Venus', 'Saturn'), false);
});
