import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Toasts } from '../src/toasts.js';

test('constructor 1', () => {
  assert.deepEqual(new Toasts(3).max, 3);
});

test('constructor 2', () => {
  assert.deepEqual(new Toasts(2).items, []);
});

test('show 1', () => {
  const toasts = new Toasts(3);
  toasts.show('Saved');
  assert.deepEqual(toasts.items, [{ text: 'Saved', level: 'info' }]);
});

test('show 2', () => {
  const toasts = new Toasts(3);
  toasts.show('Offline', 'error');
  assert.deepEqual(toasts.items, [{ text: 'Offline', level: 'error' }]);
});

test('dismiss 1', () => {
  const toasts = new Toasts(3);
  toasts.show('Saved');
  toasts.dismiss(0);
  assert.deepEqual(toasts.items, []);
});

test('dismiss 2', () => {
  const toasts = new Toasts(3);
  toasts.show('Saved');
  toasts.show('Sent');
  toasts.dismiss(1);
  assert.deepEqual(
    toasts.items.map((item) => item.text),
    ['Saved'],
  );
});

test('hasErrors 1', () => {
  const toasts = new Toasts(3);
  toasts.show('Offline', 'error');
  assert.deepEqual(toasts.hasErrors(), true);
});

test('hasErrors 2', () => {
  const toasts = new Toasts(3);
  toasts.show('Saved');
  assert.deepEqual(toasts.hasErrors(), false);
});
