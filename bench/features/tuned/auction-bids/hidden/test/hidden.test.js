import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Auction } from '../src/auction.js';

test('no bids', () => {
  const auction = new Auction(50);
  assert.deepEqual(auction.leader(), null);
});

test('an equal bid', () => {
  const auction = new Auction(50);
  assert.deepEqual(auction.bid('Ida', 20), true);
  assert.deepEqual(auction.bid('Tom', 20), false);
  assert.deepEqual(auction.leader(), 'Ida');
  assert.deepEqual(auction.bids, [{ name: 'Ida', amount: 20 }]);
});

test('the reserve', () => {
  const auction = new Auction(50);
  auction.bid('Ida', 49);
  assert.deepEqual(auction.isSold(), false);
  auction.bid('Tom', 50);
  assert.deepEqual(auction.isSold(), true);
});
