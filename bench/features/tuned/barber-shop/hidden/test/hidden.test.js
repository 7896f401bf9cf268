import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BarberShop } from '../src/barber.js';

test('arrive 1', () => {
  const shop = new BarberShop(20);
  assert.deepEqual(shop.waiting, []);
});

test('arrive 2', () => {
  const shop = new BarberShop(20);
  shop.arrive('Ali');
  shop.arrive('Ben');
  assert.deepEqual(shop.arrive('Ali'), 2);
});

test('arrive 3', () => {
  const shop = new BarberShop(20);
  shop.arrive('Zak');
  shop.arrive('Ali');
  shop.arrive('Zak');
  assert.deepEqual(shop.waiting, ['Zak', 'Ali']);
});

test('callNext 1', () => {
  const shop = new BarberShop(20);
  assert.deepEqual(shop.callNext(), null);
});

test('callNext 2', () => {
  const shop = new BarberShop(20);
  shop.arrive('Zak');
  shop.arrive('Ali');
  shop.callNext();
  assert.deepEqual(shop.waiting, ['Ali']);
});

test('callNext 3', () => {
  const shop = new BarberShop(20);
  shop.arrive('Ali');
  shop.callNext();
  assert.deepEqual(shop.callNext(), null);
});

test('waitFor 1', () => {
  const shop = new BarberShop(20);
  shop.arrive('Ali');
  assert.deepEqual(shop.waitFor('Ali'), 0);
});

test('waitFor 2', () => {
  const shop = new BarberShop(20);
  shop.arrive('Ali');
  assert.deepEqual(shop.waitFor('Ben'), null);
});

test('waitFor 3', () => {
  const shop = new BarberShop(15);
  shop.arrive('Ali');
  shop.arrive('Ben');
  shop.arrive('Zak');
  shop.callNext();
  assert.deepEqual(shop.waitFor('Zak'), 15);
});
