import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cheapestStation, consumption, distances } from '../src/fuel.js';

test('consumption', () => {
  assert.deepEqual(consumption(30, 500), 6);
  assert.deepEqual(consumption(26, 400), 6.5);
});

test('distances', () => {
  assert.deepEqual(distances([1000, 1400]), [400]);
  assert.deepEqual(distances([200, 650, 900]), [450, 250]);
});

test('cheapestStation', () => {
  assert.deepEqual(cheapestStation([{ name: 'Ring Road', price: 170, open: true }]), 'Ring Road');
  assert.deepEqual(
    cheapestStation([
      { name: 'Ring Road', price: 170, open: true },
      { name: 'Mill Lane', price: 165, open: true },
    ]),
    'Mill Lane',
  );
});
