import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fitsCabin, totalKilos } from '../src/bags.js';
import { excessFee } from '../src/fees.js';

test('lets small bags in', () => {
  assert.deepEqual(fitsCabin({ kilos: 6, length: 50 }), true);
  assert.deepEqual(fitsCabin({ kilos: 14, length: 50 }), false);
});

test('weighs bags', () => {
  const small = { kilos: 6, length: 50 };
  const large = { kilos: 20, length: 70 };
  assert.deepEqual(totalKilos([small, large]), 26);
  assert.deepEqual(totalKilos([small]), 6);
});

test('charges for excess', () => {
  assert.deepEqual(excessFee(25), 24);
  assert.deepEqual(excessFee(10), 0);
});
