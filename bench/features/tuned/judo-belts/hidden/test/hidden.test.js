import assert from 'node:assert/strict';
import { test } from 'node:test';
import { beltsEarned, canSpar, highestBelt } from '../src/gradings.js';

test('beltsEarned', () => {
  assert.deepEqual(beltsEarned('white'), ['white']);
  assert.deepEqual(beltsEarned('pink'), []);
  assert.deepEqual(beltsEarned('blue'), ['white', 'yellow', 'orange', 'green', 'blue']);
});

test('canSpar', () => {
  assert.deepEqual(canSpar('green', 'green'), true);
  assert.deepEqual(canSpar('green', 'brown'), true);
  assert.deepEqual(canSpar('blue', 'yellow'), false);
});

test('highestBelt', () => {
  assert.deepEqual(highestBelt([]), null);
  assert.deepEqual(highestBelt(['white']), 'white');
  assert.deepEqual(highestBelt(['brown', 'black', 'orange', 'brown']), 'black');
});
