import assert from 'node:assert/strict';
import { test } from 'node:test';
import { beltsEarned, canSpar, highestBelt } from '../src/gradings.js';

test('beltsEarned', () => {
  assert.deepEqual(beltsEarned('yellow'), ['white', 'yellow']);
  assert.deepEqual(beltsEarned('orange'), ['white', 'yellow', 'orange']);
});

test('canSpar', () => {
  assert.deepEqual(canSpar('white', 'yellow'), true);
  assert.deepEqual(canSpar('white', 'black'), false);
});

test('highestBelt', () => {
  assert.deepEqual(highestBelt(['white', 'green']), 'green');
  assert.deepEqual(highestBelt(['blue', 'yellow']), 'blue');
});
