import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Auction } from '../src/auction.js';

test('takes bids', () => {
  const auction = new Auction(100);
  assert.deepEqual(auction.bid('Ida', 40), true);
  assert.deepEqual(auction.bid('Tom', 30), false);
  assert.deepEqual(auction.highest(), 40);
});

test('names the leader', () => {
  const auction = new Auction(100);
  auction.bid('Ida', 40);
  auction.bid('Tom', 60);
  assert.deepEqual(auction.leader(), 'Tom');
});

test('sells', () => {
  const auction = new Auction(100);
  assert.deepEqual(auction.isSold(), false);
  auction.bid('Ida', 150);
  assert.deepEqual(auction.isSold(), true);
});
