import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stampsFor } from '../src/orders.js';
import { freeCups, stampsLabel } from '../src/rewards.js';

test('stampsFor', () => {
  assert.deepEqual(stampsFor({ drink: 'mocha', cups: 5 }), 5);
  assert.deepEqual(stampsFor({ drink: 'juice', cups: 3 }), 0);
});

test('freeCups', () => {
  assert.deepEqual(freeCups(0), 0);
  assert.deepEqual(freeCups(7), 0);
  assert.deepEqual(freeCups(23), 2);
});

test('stampsLabel', () => {
  assert.deepEqual(stampsLabel(1), '1 stamp');
  assert.deepEqual(stampsLabel(0), '0 stamps');
  assert.deepEqual(stampsLabel(21), '21 stamps');
});
