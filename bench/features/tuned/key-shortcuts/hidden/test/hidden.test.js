import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matches } from '../src/keyboard.js';
import { parseShortcut, shortcutLabel } from '../src/shortcut.js';

test('parseShortcut 1', () => {
  assert.deepEqual(parseShortcut('Escape'), { key: 'escape', ctrl: false, shift: false });
});

test('parseShortcut 2', () => {
  assert.deepEqual(parseShortcut('SHIFT+ctrl+k'), { key: 'k', ctrl: true, shift: true });
});

test('shortcutLabel 1', () => {
  assert.deepEqual(shortcutLabel({ key: 'f2', ctrl: false, shift: false }), 'F2');
});

test('shortcutLabel 2', () => {
  assert.deepEqual(shortcutLabel({ key: 'tab', ctrl: false, shift: true }), 'Shift+TAB');
});

test('matches 1', () => {
  assert.deepEqual(matches('Ctrl+Shift+P', { key: 'P', ctrlKey: true, shiftKey: true }), true);
});

test('matches 2', () => {
  assert.deepEqual(matches('Ctrl+K', { key: 'k', ctrlKey: true, shiftKey: true }), false);
});

test('matches 3', () => {
  assert.deepEqual(matches('Ctrl+K', { key: 'j', ctrlKey: true, shiftKey: false }), false);
});
