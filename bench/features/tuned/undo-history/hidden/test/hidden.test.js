import assert from 'node:assert/strict';
import { test } from 'node:test';
import { History } from '../src/history.js';

test('empty', () => {
  const history = new History();
  assert.deepEqual(history.undo(), null);
});

test('used up', () => {
  const history = new History();
  history.push('a');
  history.undo();
  assert.deepEqual(history.canUndo(), false);
  assert.deepEqual(history.undo(), null);
});

test('twice the same', () => {
  const history = new History();
  history.push('a');
  history.push('a');
  assert.deepEqual(history.undo(), 'a');
  assert.deepEqual(history.undo(), 'a');
});
