import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BikeDock } from '../src/dock.js';

test('park 1', () => {
  const dock = new BikeDock(2);
  dock.park('b1');
  assert.deepEqual(dock.park('b2'), true);
});

test('park 2', () => {
  const dock = new BikeDock(2);
  dock.park('b1');
  dock.park('b2');
  assert.deepEqual(dock.park('b3'), false);
});

test('park 3', () => {
  const dock = new BikeDock(2);
  dock.park('b7');
  dock.park('b2');
  dock.park('b3');
  assert.deepEqual(dock.bikes, ['b7', 'b2']);
});

test('hire 1', () => {
  const dock = new BikeDock(2);
  assert.deepEqual(dock.hire(), null);
});

test('hire 2', () => {
  const dock = new BikeDock(2);
  dock.park('b4');
  dock.park('b5');
  dock.hire();
  assert.deepEqual(dock.bikes, ['b4']);
});

test('hire 3', () => {
  const dock = new BikeDock(2);
  dock.park('b4');
  dock.hire();
  assert.deepEqual(dock.hire(), null);
});

test('display 1', () => {
  const dock = new BikeDock(2);
  dock.park('b1');
  dock.park('b2');
  assert.deepEqual(dock.display(), 'Full');
});

test('display 2', () => {
  assert.deepEqual(new BikeDock(12).display(), '12 of 12 free');
});

test('display 3', () => {
  const dock = new BikeDock(2);
  dock.park('b1');
  dock.park('b2');
  dock.hire();
  assert.deepEqual(dock.display(), '1 of 2 free');
});
