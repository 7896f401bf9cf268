import assert from 'node:assert/strict';
import { test } from 'node:test';
import { History } from '../src/history.js';

test('undoes the latest', () => {
  const history = new History();
  history.push('a');
  history.push('ab');
  assert.deepEqual(history.undo(), 'ab');
  assert.deepEqual(history.undo(), 'a');
});

test('knows whether it can undo', () => {
  const history = new History();
  assert.deepEqual(history.canUndo(), false);
  history.push('a');
  assert.deepEqual(history.canUndo(), true);
});
