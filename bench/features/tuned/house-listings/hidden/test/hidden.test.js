import assert from 'node:assert/strict';
import { test } from 'node:test';
import { affordable, agentFee, pricePerMetre, roomsLabel } from '../src/listings.js';

test('roomsLabel', () => {
  assert.deepEqual(roomsLabel(0), 'Studio');
  assert.deepEqual(roomsLabel(2), '2 bedrooms');
  assert.deepEqual(roomsLabel(11), '11 bedrooms');
});

test('pricePerMetre', () => {
  assert.deepEqual(pricePerMetre(90000, 0), null);
  assert.deepEqual(pricePerMetre(200000, 30), 6667);
  assert.deepEqual(pricePerMetre(150000, 100), 1500);
});

test('affordable', () => {
  assert.deepEqual(affordable([], 100000), []);
  assert.deepEqual(affordable([{ street: 'Oak Row', price: 180000 }], 180000), ['Oak Row']);
  assert.deepEqual(
    affordable(
      [
        { street: 'Ash Hill', price: 110000 },
        { street: 'Bay View', price: 400000 },
        { street: 'Quay Side', price: 95000 },
      ],
      300000,
    ),
    ['Quay Side', 'Ash Hill'],
  );
});

test('agentFee', () => {
  assert.deepEqual(agentFee(800000), 9000);
  assert.deepEqual(agentFee(450000), 9000);
  assert.deepEqual(agentFee(99990), 1999);
});
