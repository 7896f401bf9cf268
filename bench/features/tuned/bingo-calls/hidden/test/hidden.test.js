import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callName, lastCalls, stillNeeded } from '../src/bingo.js';

test('callName', () => {
  assert.deepEqual(callName(15), 'B-15');
  assert.deepEqual(callName(16), 'I-16');
  assert.deepEqual(callName(38), 'N-38');
  assert.deepEqual(callName(75), 'O-75');
});

test('stillNeeded', () => {
  assert.deepEqual(stillNeeded([4, 20, 0, 50, 70], [50]), [4, 20, 70]);
  assert.deepEqual(stillNeeded([61, 2], []), [61, 2]);
  assert.deepEqual(stillNeeded([8, 0], [8]), []);
});

test('lastCalls', () => {
  assert.deepEqual(lastCalls([]), []);
  assert.deepEqual(lastCalls([7, 41]), [41, 7]);
  assert.deepEqual(lastCalls([1, 70, 2, 44, 30, 18]), [18, 30, 44]);
});
