import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fieldError, missingFields } from '../src/form.js';
import { tooLong } from '../src/rules.js';

test('tooLong 1', () => {
  assert.deepEqual(tooLong('sales', 5), false);
});

test('tooLong 2', () => {
  assert.deepEqual(tooLong('  ops   ', 4), false);
});

test('tooLong 3', () => {
  assert.deepEqual(tooLong('design', 5), true);
});

test('missingFields 1', () => {
  assert.deepEqual(missingFields({ name: '  ', note: '' }, ['team', 'name']), ['team', 'name']);
});

test('missingFields 2', () => {
  assert.deepEqual(missingFields({ name: '' }, []), []);
});

test('fieldError 1', () => {
  assert.deepEqual(fieldError('fine', 4), null);
});

test('fieldError 2', () => {
  assert.deepEqual(fieldError('design', 3), 'At most 3 characters');
});

test('fieldError 3', () => {
  assert.deepEqual(fieldError(undefined, 3), 'Required');
  assert.deepEqual(fieldError('      ', 3), 'Required');
});
