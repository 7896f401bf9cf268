import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isLongRead, readingMinutes } from '../src/minutes.js';
import { teaser } from '../src/text.js';

test('teaser', () => {
  assert.deepEqual(teaser('one two', 2), 'one two');
  assert.deepEqual(teaser(' one   two three', 2), 'one two...');
  assert.deepEqual(teaser('one   two', 3), 'one two');
});

test('readingMinutes', () => {
  assert.deepEqual(readingMinutes(0), 1);
  assert.deepEqual(readingMinutes(200), 1);
  assert.deepEqual(readingMinutes(201), 2);
});

test('isLongRead', () => {
  assert.deepEqual(isLongRead(10), false);
  assert.deepEqual(isLongRead(11), true);
});
