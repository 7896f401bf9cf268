import assert from 'node:assert/strict';
import { test } from 'node:test';
import { perGuest, subtotal, tip } from '../src/bill.js';

test('adds orders', () => {
  assert.deepEqual(subtotal([{ price: 300, count: 2 }]), 600);
  assert.deepEqual(
    subtotal([
      { price: 300, count: 1 },
      { price: 50, count: 4 },
    ]),
    500,
  );
});

test('tips', () => {
  assert.deepEqual(tip(2000, 10), 200);
  assert.deepEqual(tip(1000, 15), 150);
});

test('shares', () => {
  assert.deepEqual(perGuest(900, 3), 300);
  assert.deepEqual(perGuest(1000, 3), 334);
});
