import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bunchesToOrder, stemCounts } from '../src/bouquets.js';
import { cardText } from '../src/cards.js';

test('stemCounts', () => {
  assert.deepEqual(stemCounts([]), {});
  assert.deepEqual(stemCounts(['Tulip', 'tulip', 'TULIP']), { tulip: 3 });
  assert.deepEqual(stemCounts(['Iris', 'daisy']), { iris: 1, daisy: 1 });
});

test('bunchesToOrder', () => {
  assert.deepEqual(bunchesToOrder(12, 12), 0);
  assert.deepEqual(bunchesToOrder(5, 40), 0);
  assert.deepEqual(bunchesToOrder(14, 3), 2);
});

test('cardText', () => {
  assert.deepEqual(cardText('  Good luck ', 'Eva'), 'Good luck - Eva');
  assert.deepEqual(cardText('Well done', ''), 'Well done - A friend');
  assert.deepEqual(cardText(' Sorry ', ''), 'Sorry - A friend');
});
