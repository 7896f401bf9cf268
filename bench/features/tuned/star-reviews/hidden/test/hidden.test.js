import assert from 'node:assert/strict';
import { test } from 'node:test';
import { averageRating, breakdown, starBar } from '../src/reviews.js';

test('averageRating 1', () => {
  assert.deepEqual(averageRating([]), null);
});

test('averageRating 2', () => {
  assert.deepEqual(averageRating([1, 2, 2]), 1.7);
});

test('averageRating 3', () => {
  assert.deepEqual(averageRating([3]), 3);
});

test('starBar 1', () => {
  assert.deepEqual(starBar(5), '★★★★★');
});

test('starBar 2', () => {
  assert.deepEqual(starBar(1.7), '★★☆☆☆');
});

test('starBar 3', () => {
  assert.deepEqual(starBar(2.5), '★★★☆☆');
});

test('breakdown 1', () => {
  assert.deepEqual(breakdown([]), [0, 0, 0, 0, 0]);
});

test('breakdown 2', () => {
  assert.deepEqual(breakdown([4, 2, 4, 4, 5]), [0, 1, 0, 3, 1]);
});
