import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fitsCabin, totalKilos } from '../src/bags.js';
import { excessFee } from '../src/fees.js';

test('fitsCabin', () => {
  assert.deepEqual(fitsCabin({ kilos: 8, length: 55 }), true);
  assert.deepEqual(fitsCabin({ kilos: 9, length: 40 }), false);
  assert.deepEqual(fitsCabin({ kilos: 3, length: 56 }), false);
});

test('totalKilos', () => {
  assert.deepEqual(totalKilos([]), 0);
  assert.deepEqual(totalKilos([{ kilos: 9, length: 40 }]), 9);
});

test('excessFee', () => {
  assert.deepEqual(excessFee(23), 0);
  assert.deepEqual(excessFee(32), 108);
  assert.throws(() => excessFee(33), RangeError);
});
