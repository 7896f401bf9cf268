import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Deck } from '../src/deck.js';

test('add 1', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  deck.add('tree', 'Baum');
  assert.deepEqual(deck.cards[1], { front: 'tree', back: 'Baum', streak: 0 });
});

test('answer 1', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  assert.deepEqual(deck.answer('dog', 'hUND'), true);
});

test('answer 2', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  deck.answer('dog', 'Hund');
  deck.answer('dog', 'Hund');
  assert.deepEqual(deck.find('dog').streak, 2);
  deck.answer('dog', 'Maus');
  assert.deepEqual(deck.find('dog').streak, 0);
});

test('toPractise 1', () => {
  const deck = new Deck();
  deck.add('dog', 'Hund');
  deck.add('cat', 'Katze');
  deck.answer('dog', 'Hund');
  assert.deepEqual(deck.toPractise(), ['dog', 'cat']);
  deck.answer('dog', 'Hund');
  assert.deepEqual(deck.toPractise(), ['cat']);
});

test('toPractise 2', () => {
  assert.deepEqual(new Deck().toPractise(), []);
});
