import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Deck } from '../src/deck.js';

test('add 1', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  assert.deepEqual(deck.cards, [{ front: 'dog', back: 'Hund', streak: 0 }]);
});

test('add 2', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  deck.add('cat', 'Katze');
  assert.deepEqual(deck.find('cat').streak, 0);
});

test('answer 1', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  assert.deepEqual(deck.answer('dog', 'Hund'), true);
  assert.deepEqual(deck.find('dog').streak, 1);
});

test('answer 2', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  assert.deepEqual(deck.answer('dog', 'Katze'), false);
});

test('toPractise 1', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  assert.deepEqual(deck.toPractise(), ['dog']);
});

test('toPractise 2', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  deck.add('cat', 'Katze');
  deck.find('dog').streak = 3;
  assert.deepEqual(deck.toPractise(), ['cat']);
});
