import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IceRink } from '../src/rink.js';

test('enter 1', () => {
  const rink = new IceRink(3);
  assert.deepEqual(rink.enter(7), true);
});

test('enter 2', () => {
  const rink = new IceRink(3);
  rink.enter(7);
  rink.enter(12);
  assert.deepEqual(rink.skaters, [7, 12]);
});

test('leave 1', () => {
  const rink = new IceRink(3);
  rink.enter(7);
  assert.deepEqual(rink.leave(7), 0);
});

test('leave 2', () => {
  const rink = new IceRink(3);
  rink.enter(7);
  rink.enter(12);
  assert.deepEqual(rink.leave(7), 1);
});

test('sign 1', () => {
  const rink = new IceRink(3);
  assert.deepEqual(rink.sign(), 'Room for 3');
});

test('sign 2', () => {
  const rink = new IceRink(3);
  rink.enter(7);
  assert.deepEqual(rink.sign(), 'Room for 2');
});
