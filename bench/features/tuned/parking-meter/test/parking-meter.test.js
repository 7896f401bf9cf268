import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Meter } from '../src/meter.js';

test('sells time', () => {
  const meter = new Meter();
  meter.insert(2);
  assert.deepEqual(meter.minutes, 30);
});

test('counts down', () => {
  const meter = new Meter();
  meter.insert(4);
  meter.tick(25);
  assert.deepEqual(meter.minutes, 35);
});

test('expires', () => {
  const meter = new Meter();
  assert.deepEqual(meter.isExpired(), true);
  meter.insert(1);
  assert.deepEqual(meter.isExpired(), false);
});
