import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bunchesToOrder, stemCounts } from '../src/bouquets.js';
import { cardText } from '../src/cards.js';

test('stemCounts', () => {
  assert.deepEqual(stemCounts(['rose']), { rose: 1 });
  assert.deepEqual(stemCounts(['rose', 'lily', 'rose']), { rose: 2, lily: 1 });
});

test('bunchesToOrder', () => {
  assert.deepEqual(bunchesToOrder(30, 10), 2);
  assert.deepEqual(bunchesToOrder(25, 0), 3);
});

test('cardText', () => {
  assert.deepEqual(cardText('Get well', 'Mia'), 'Get well - Mia');
  assert.deepEqual(cardText('Thank you', 'Tom'), 'Thank you - Tom');
});
