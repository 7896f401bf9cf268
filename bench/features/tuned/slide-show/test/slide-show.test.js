import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SlideShow } from '../src/show.js';

test('starts at the first slide', () => {
  const show = new SlideShow(['Hello', 'Plan', 'Thanks']);
  assert.deepEqual(show.current(), 'Hello');
});

test('moves on', () => {
  const show = new SlideShow(['Hello', 'Plan', 'Thanks']);
  show.forward();
  assert.deepEqual(show.current(), 'Plan');
});

test('moves back', () => {
  const show = new SlideShow(['Hello', 'Plan', 'Thanks']);
  show.forward();
  show.forward();
  show.back();
  assert.deepEqual(show.current(), 'Plan');
});
