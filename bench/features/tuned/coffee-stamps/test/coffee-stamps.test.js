import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stampsFor } from '../src/orders.js';
import { freeCups, stampsLabel } from '../src/rewards.js';

test('earns stamps', () => {
  assert.deepEqual(stampsFor({ drink: 'latte', cups: 2 }), 2);
  assert.deepEqual(stampsFor({ drink: 'tea', cups: 1 }), 0);
});

test('gives free cups', () => {
  assert.deepEqual(freeCups(8), 1);
  assert.deepEqual(freeCups(24), 3);
});

test('labels the receipt', () => {
  assert.deepEqual(stampsLabel(3), '3 stamps');
  assert.deepEqual(stampsLabel(12), '12 stamps');
});
