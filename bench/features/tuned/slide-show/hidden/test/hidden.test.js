import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SlideShow } from '../src/show.js';

test('past the last', () => {
  const show = new SlideShow(['A', 'B']);
  show.forward();
  show.forward();
  assert.deepEqual(show.current(), 'A');
});

test('before the first', () => {
  const show = new SlideShow(['A', 'B', 'C']);
  show.back();
  assert.deepEqual(show.current(), 'A');
  show.forward();
  assert.deepEqual(show.current(), 'B');
  show.back();
  assert.deepEqual(show.current(), 'A');
});
