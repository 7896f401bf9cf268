import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BikeDock } from '../src/dock.js';

test('park 1', () => {
  const dock = new BikeDock(2);
  assert.deepEqual(dock.park('b1'), true);
});

test('park 2', () => {
  const dock = new BikeDock(2);
  dock.park('b1');
  assert.deepEqual(dock.bikes, ['b1']);
});

test('hire 1', () => {
  const dock = new BikeDock(2);
  dock.park('b1');
  assert.deepEqual(dock.hire(), 'b1');
});

test('hire 2', () => {
  const dock = new BikeDock(2);
  dock.park('b1');
  dock.park('b2');
  assert.deepEqual(dock.hire(), 'b2');
});

test('display 1', () => {
  const dock = new BikeDock(2);
  assert.deepEqual(dock.display(), '2 of 2 free');
});

test('display 2', () => {
  const dock = new BikeDock(2);
  dock.park('b1');
  assert.deepEqual(dock.display(), '1 of 2 free');
});
