import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isPrintable, orientation } from '../src/photo.js';
import { printPrice } from '../src/price.js';

test('tells the orientation', () => {
  assert.deepEqual(orientation(800, 600), 'landscape');
  assert.deepEqual(orientation(300, 900), 'portrait');
});

test('refuses small photos', () => {
  assert.deepEqual(isPrintable(1200, 800), true);
  assert.deepEqual(isPrintable(200, 100), false);
});

test('prices an order', () => {
  assert.deepEqual(printPrice(3), 90);
  assert.deepEqual(printPrice(40), 1000);
});
