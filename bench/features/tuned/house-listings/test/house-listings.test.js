import assert from 'node:assert/strict';
import { test } from 'node:test';
import { affordable, agentFee, pricePerMetre, roomsLabel } from '../src/listings.js';

test('roomsLabel', () => {
  assert.deepEqual(roomsLabel(3), '3 bedrooms');
  assert.deepEqual(roomsLabel(1), '1 bedroom');
});

test('pricePerMetre', () => {
  assert.deepEqual(pricePerMetre(200000, 50), 4000);
  assert.deepEqual(pricePerMetre(100000, 30), 3333);
});

test('affordable', () => {
  assert.deepEqual(
    affordable(
      [
        { street: 'Elm Road', price: 150000 },
        { street: 'Park Lane', price: 900000 },
      ],
      200000,
    ),
    ['Elm Road'],
  );
  assert.deepEqual(
    affordable(
      [
        { street: 'Elm Road', price: 150000 },
        { street: 'Mill Way', price: 120000 },
      ],
      200000,
    ),
    ['Mill Way', 'Elm Road'],
  );
});

test('agentFee', () => {
  assert.deepEqual(agentFee(200000), 4000);
  assert.deepEqual(agentFee(125000), 2500);
});
