import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cheapestStation, consumption, distances } from '../src/fuel.js';

test('consumption', () => {
  assert.deepEqual(consumption(20, 0), null);
  assert.deepEqual(consumption(20, 300), 6.7);
  assert.deepEqual(consumption(25, 300), 8.3);
});

test('distances', () => {
  assert.deepEqual(distances([]), []);
  assert.deepEqual(distances([5200]), []);
  assert.deepEqual(distances([0, 90, 90, 400]), [90, 0, 310]);
});

test('cheapestStation', () => {
  assert.deepEqual(cheapestStation([]), null);
  assert.deepEqual(cheapestStation([{ name: 'Quay', price: 150, open: false }]), null);
  assert.deepEqual(
    cheapestStation([
      { name: 'Quay', price: 150, open: false },
      { name: 'West', price: 160, open: true },
      { name: 'East', price: 160, open: true },
    ]),
    'West',
  );
});
