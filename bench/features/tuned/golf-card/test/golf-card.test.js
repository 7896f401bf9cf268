import assert from 'node:assert/strict';
import { test } from 'node:test';
import { birdies, cappedTotal, toPar } from '../src/golf.js';

test('toPar', () => {
  assert.deepEqual(toPar(74, 72), '+2');
  assert.deepEqual(toPar(3, 4), '-1');
});

test('birdies', () => {
  assert.deepEqual(birdies([{ strokes: 3, par: 4 }]), 1);
  assert.deepEqual(birdies([{ strokes: 5, par: 4 }]), 0);
});

test('cappedTotal', () => {
  assert.deepEqual(cappedTotal([4, 5, 3]), 12);
  assert.deepEqual(cappedTotal([6]), 6);
});
