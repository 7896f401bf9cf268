import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FerryDeck } from '../src/deck.js';

test('freeMetres 1', () => {
  const deck = new FerryDeck(20);
  deck.board(4);
  deck.board(9);
  assert.deepEqual(deck.freeMetres(), 7);
});

test('freeMetres 2', () => {
  const deck = new FerryDeck(20);
  deck.board(25);
  assert.deepEqual(deck.freeMetres(), 20);
});

test('freeMetres 3', () => {
  const deck = new FerryDeck(20);
  deck.board(4);
  deck.driveOff();
  assert.deepEqual(deck.freeMetres(), 20);
});

test('board 1', () => {
  const deck = new FerryDeck(20);
  assert.deepEqual(deck.board(20), true);
});

test('board 2', () => {
  const deck = new FerryDeck(20);
  deck.board(15);
  assert.deepEqual(deck.board(6), false);
});

test('board 3', () => {
  const deck = new FerryDeck(20);
  deck.board(5);
  deck.board(18);
  deck.board(3);
  assert.deepEqual(deck.vehicles, [5, 3]);
});

test('driveOff 1', () => {
  const deck = new FerryDeck(20);
  assert.deepEqual(deck.driveOff(), null);
});

test('driveOff 2', () => {
  const deck = new FerryDeck(20);
  deck.board(4);
  deck.board(7);
  deck.driveOff();
  assert.deepEqual(deck.vehicles, [7]);
});

test('driveOff 3', () => {
  const deck = new FerryDeck(20);
  deck.board(4);
  deck.driveOff();
  assert.deepEqual(deck.driveOff(), null);
});
