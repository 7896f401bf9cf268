import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isTag, tagsOf, toTag } from '../src/tags.js';

test('isTag', () => {
  assert.deepEqual(isTag('#'), false);
  assert.deepEqual(isTag('#a'), true);
  assert.deepEqual(isTag('a#b'), false);
});

test('tagsOf', () => {
  assert.deepEqual(tagsOf('no tags here'), []);
  assert.deepEqual(tagsOf('number # one #yes'), ['#yes']);
});

test('toTag', () => {
  assert.deepEqual(toTag('#sun'), '#sun');
  assert.deepEqual(toTag('SUN'), '#sun');
});
