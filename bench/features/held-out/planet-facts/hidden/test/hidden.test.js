import assert from 'node:assert/strict';
import { test } from 'node:test';
import { areNeighbours, placeFromSun, planetsBeyond } from '../src/facts.js';

test('placeFromSun', () => {
  assert.deepEqual(placeFromSun('Mercury'), 1);
  assert.deepEqual(placeFromSun('Neptune'), 8);
  assert.deepEqual(placeFromSun('Pluto'), null);
});

test('planetsBeyond', () => {
  assert.deepEqual(planetsBeyond('Neptune'), []);
  assert.deepEqual(planetsBeyond('Mars'), ['Jupiter', 'Saturn', 'Uranus', 'Neptune']);
  assert.deepEqual(planetsBeyond('Mercury').length, 7);
});

test('areNeighbours', () => {
  assert.deepEqual(areNeighbours('Jupiter', 'Mars'), true);
  assert.deepEqual(areNeighbours('Earth', 'Earth'), false);
  assert.deepEqual(areNeighbours('Neptune', 'Mercury'), false);
});
