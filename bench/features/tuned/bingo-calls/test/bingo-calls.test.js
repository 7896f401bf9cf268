import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callName, lastCalls, stillNeeded } from '../src/bingo.js';

test('callName', () => {
  assert.deepEqual(callName(7), 'B-7');
  assert.deepEqual(callName(52), 'G-52');
});

test('stillNeeded', () => {
  assert.deepEqual(stillNeeded([3, 18, 40], [18]), [3, 40]);
  assert.deepEqual(stillNeeded([5, 22], [22, 9, 5]), []);
});

test('lastCalls', () => {
  assert.deepEqual(lastCalls([4, 60, 23, 9]), [9, 23, 60]);
  assert.deepEqual(lastCalls([12, 5, 33]), [33, 5, 12]);
});
