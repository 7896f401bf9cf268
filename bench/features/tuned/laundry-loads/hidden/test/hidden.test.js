import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detergent, piles, washTemperature } from '../src/laundry.js';

test('washTemperature', () => {
  assert.deepEqual(washTemperature([]), 40);
  assert.deepEqual(washTemperature([90, 60]), 60);
  assert.deepEqual(washTemperature([95]), 95);
});

test('detergent', () => {
  assert.deepEqual(detergent(1, 1), 20);
  assert.deepEqual(detergent(3, 2), 20);
  assert.deepEqual(detergent(7, 1), 21);
});

test('piles', () => {
  assert.deepEqual(piles([]), {});
  assert.deepEqual(piles([{ colour: 'blue' }, { colour: 'blue' }]), { blue: 2 });
  assert.deepEqual(piles([{ colour: 'red' }, { colour: 'black' }, { colour: 'red' }]), { red: 2, black: 1 });
});
