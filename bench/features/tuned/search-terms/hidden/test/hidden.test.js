import assert from 'node:assert/strict';
import { test } from 'node:test';
import { remember, suggestions, tidy } from '../src/terms.js';

test('tidy', () => {
  assert.deepEqual(tidy('  Blue Tie  '), 'blue tie');
});

test('remember', () => {
  assert.deepEqual(remember(['a', 'b'], 'c'), ['c', 'a', 'b']);
  assert.deepEqual(remember(['a', 'b', 'c'], 'd'), ['d', 'a', 'b']);
});

test('suggestions', () => {
  assert.deepEqual(suggestions(['hat', 'cap'], ''), []);
  assert.deepEqual(suggestions(['hood', 'shoe', 'holder'], 'ho'), ['hood', 'holder']);
});
