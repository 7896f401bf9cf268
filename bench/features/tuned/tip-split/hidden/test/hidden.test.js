import assert from 'node:assert/strict';
import { test } from 'node:test';
import { perGuest, subtotal, tip } from '../src/bill.js';

test('subtotal', () => {
  assert.deepEqual(subtotal([]), 0);
  assert.deepEqual(subtotal([{ price: 7, count: 3 }]), 21);
});

test('tip', () => {
  assert.deepEqual(tip(1234, 10), 123);
  assert.deepEqual(tip(1236, 10), 124);
  assert.deepEqual(tip(500, 0), 0);
});

test('perGuest', () => {
  assert.deepEqual(perGuest(1001, 2), 501);
  assert.deepEqual(perGuest(50, 1), 50);
  assert.throws(() => perGuest(100, 0), RangeError);
});
