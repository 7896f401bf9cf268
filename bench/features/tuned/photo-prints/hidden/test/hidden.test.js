import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isPrintable, orientation } from '../src/photo.js';
import { printPrice } from '../src/price.js';

test('orientation', () => {
  assert.deepEqual(orientation(500, 500), 'square');
  assert.deepEqual(orientation(501, 500), 'landscape');
  assert.deepEqual(orientation(499, 500), 'portrait');
});

test('isPrintable', () => {
  assert.deepEqual(isPrintable(600, 600), true);
  assert.deepEqual(isPrintable(599, 2000), false);
  assert.deepEqual(isPrintable(2000, 599), false);
});

test('printPrice', () => {
  assert.deepEqual(printPrice(0), 0);
  assert.deepEqual(printPrice(19), 570);
  assert.deepEqual(printPrice(20), 500);
});
