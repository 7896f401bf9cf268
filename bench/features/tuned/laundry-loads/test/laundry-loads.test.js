import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detergent, piles, washTemperature } from '../src/laundry.js';

test('washTemperature', () => {
  assert.deepEqual(washTemperature([60, 30, 40]), 30);
  assert.deepEqual(washTemperature([40, 20]), 20);
});

test('detergent', () => {
  assert.deepEqual(detergent(5, 2), 30);
  assert.deepEqual(detergent(8, 3), 72);
});

test('piles', () => {
  assert.deepEqual(piles([{ colour: 'red' }]), { red: 1 });
  assert.deepEqual(piles([{ colour: 'red' }, { colour: 'white' }]), { red: 1, white: 1 });
});
