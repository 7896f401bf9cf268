import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BarberShop } from '../src/barber.js';

test('arrive 1', () => {
  const shop = new BarberShop(20);
  assert.deepEqual(shop.arrive('Ali'), 1);
});

test('arrive 2', () => {
  const shop = new BarberShop(20);
  shop.arrive('Ali');
  shop.arrive('Ben');
  assert.deepEqual(shop.waiting, ['Ali', 'Ben']);
});

test('callNext 1', () => {
  const shop = new BarberShop(20);
  shop.arrive('Ali');
  assert.deepEqual(shop.callNext(), 'Ali');
});

test('callNext 2', () => {
  const shop = new BarberShop(20);
  shop.arrive('Ben');
  shop.arrive('Ali');
  assert.deepEqual(shop.callNext(), 'Ben');
});

test('waitFor 1', () => {
  const shop = new BarberShop(20);
  shop.arrive('Ali');
  shop.arrive('Ben');
  assert.deepEqual(shop.waitFor('Ben'), 20);
});

test('waitFor 2', () => {
  const shop = new BarberShop(20);
  shop.arrive('Ali');
  shop.arrive('Ben');
  shop.arrive('Zak');
  assert.deepEqual(shop.waitFor('Zak'), 40);
});
