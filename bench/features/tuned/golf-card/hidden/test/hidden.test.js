import assert from 'node:assert/strict';
import { test } from 'node:test';
import { birdies, cappedTotal, toPar } from '../src/golf.js';

test('toPar', () => {
  assert.deepEqual(toPar(72, 72), 'E');
  assert.deepEqual(toPar(60, 72), '-12');
  assert.deepEqual(toPar(5, 4), '+1');
});

test('birdies', () => {
  assert.deepEqual(birdies([]), 0);
  assert.deepEqual(
    birdies([
      { strokes: 3, par: 5 },
      { strokes: 4, par: 4 },
    ]),
    0,
  );
  assert.deepEqual(
    birdies([
      { strokes: 2, par: 3 },
      { strokes: 4, par: 5 },
    ]),
    2,
  );
});

test('cappedTotal', () => {
  assert.deepEqual(cappedTotal([]), 0);
  assert.deepEqual(cappedTotal([11, 4]), 12);
  assert.deepEqual(cappedTotal([8, 9, 7]), 23);
});
