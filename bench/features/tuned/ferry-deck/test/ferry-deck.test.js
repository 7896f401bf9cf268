import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FerryDeck } from '../src/deck.js';

test('freeMetres 1', () => {
  const deck = new FerryDeck(20);
  assert.deepEqual(deck.freeMetres(), 20);
});

test('freeMetres 2', () => {
  const deck = new FerryDeck(20);
  deck.board(4);
  assert.deepEqual(deck.freeMetres(), 16);
});

test('board 1', () => {
  const deck = new FerryDeck(20);
  assert.deepEqual(deck.board(5), true);
});

test('board 2', () => {
  const deck = new FerryDeck(20);
  assert.deepEqual(deck.board(30), false);
});

test('driveOff 1', () => {
  const deck = new FerryDeck(20);
  deck.board(5);
  assert.deepEqual(deck.driveOff(), 5);
});

test('driveOff 2', () => {
  const deck = new FerryDeck(20);
  deck.board(4);
  deck.board(7);
  assert.deepEqual(deck.driveOff(), 4);
});
