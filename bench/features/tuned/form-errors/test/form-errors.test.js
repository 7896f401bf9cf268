import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fieldError, missingFields } from '../src/form.js';
import { tooLong } from '../src/rules.js';

test('tooLong 1', () => {
  assert.deepEqual(tooLong('marketing', 5), true);
});

test('tooLong 2', () => {
  assert.deepEqual(tooLong('ops', 5), false);
});

test('missingFields 1', () => {
  assert.deepEqual(missingFields({ name: 'Ana', city: '' }, ['name', 'city']), ['city']);
});

test('missingFields 2', () => {
  assert.deepEqual(missingFields({ name: 'Ben' }, ['name']), []);
});

test('fieldError 1', () => {
  assert.deepEqual(fieldError('', 10), 'Required');
});

test('fieldError 2', () => {
  assert.deepEqual(fieldError('a rather long answer', 10), 'At most 10 characters');
});
