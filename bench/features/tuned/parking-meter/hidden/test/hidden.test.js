import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Meter } from '../src/meter.js';

test('insert', () => {
  const meter = new Meter();
  assert.deepEqual(meter.minutes, 0);
  meter.insert(3);
  meter.insert(2);
  assert.deepEqual(meter.minutes, 75);
  meter.insert(5);
  assert.deepEqual(meter.minutes, 120);
});

test('tick', () => {
  const meter = new Meter();
  meter.insert(1);
  meter.tick(14);
  assert.deepEqual(meter.isExpired(), false);
  meter.tick(10);
  assert.deepEqual(meter.minutes, 0);
  assert.deepEqual(meter.isExpired(), true);
});
