import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Toasts } from '../src/toasts.js';

test('constructor 1', () => {
  new Toasts(5).show('Saved');
  assert.deepEqual(new Toasts(5).items, []);
});

test('show 1', () => {
  const toasts = new Toasts(2);
  toasts.show('One');
  toasts.show('Two');
  assert.deepEqual(toasts.items.length, 2);
  toasts.show('Three');
  assert.deepEqual(
    toasts.items.map((item) => item.text),
    ['Two', 'Three'],
  );
});

test('dismiss 1', () => {
  const toasts = new Toasts(3);
  toasts.show('One');
  toasts.dismiss(4);
  assert.deepEqual(toasts.items.length, 1);
});

test('dismiss 2', () => {
  const toasts = new Toasts(3);
  toasts.show('One');
  toasts.show('Two');
  toasts.show('Three');
  toasts.dismiss(1);
  assert.deepEqual(
    toasts.items.map((item) => item.text),
    ['One', 'Three'],
  );
});

test('hasErrors 1', () => {
  const toasts = new Toasts(3);
  assert.deepEqual(toasts.hasErrors(), false);
});

test('hasErrors 2', () => {
  const toasts = new Toasts(3);
  toasts.show('Saved');
  toasts.show('Failed', 'error');
  toasts.show('Slow', 'warning');
  assert.deepEqual(toasts.hasErrors(), true);
});
