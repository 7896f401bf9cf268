import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matches } from '../src/keyboard.js';
import { parseShortcut, shortcutLabel } from '../src/shortcut.js';

test('parseShortcut 1', () => {
  assert.deepEqual(parseShortcut('Ctrl+S'), { key: 's', ctrl: true, shift: false });
});

test('parseShortcut 2', () => {
  assert.deepEqual(parseShortcut('Ctrl+Shift+P'), { key: 'p', ctrl: true, shift: true });
});

test('shortcutLabel 1', () => {
  assert.deepEqual(shortcutLabel({ key: 's', ctrl: true, shift: false }), 'Ctrl+S');
});

test('shortcutLabel 2', () => {
  assert.deepEqual(shortcutLabel({ key: 'p', ctrl: true, shift: true }), 'Ctrl+Shift+P');
});

test('matches 1', () => {
  assert.deepEqual(matches('Ctrl+S', { key: 's', ctrlKey: true, shiftKey: false }), true);
});

test('matches 2', () => {
  assert.deepEqual(matches('Ctrl+S', { key: 's', ctrlKey: false, shiftKey: false }), false);
});
