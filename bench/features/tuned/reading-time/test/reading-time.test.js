import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isLongRead, readingMinutes } from '../src/minutes.js';
import { teaser } from '../src/text.js';

test('makes a teaser', () => {
  assert.deepEqual(teaser('the quick brown fox', 2), 'the quick...');
  assert.deepEqual(teaser('hello there', 5), 'hello there');
});

test('estimates minutes', () => {
  assert.deepEqual(readingMinutes(400), 2);
  assert.deepEqual(readingMinutes(950), 5);
});

test('knows a long read', () => {
  assert.deepEqual(isLongRead(25), true);
  assert.deepEqual(isLongRead(3), false);
});
