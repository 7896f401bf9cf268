import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IceRink } from '../src/rink.js';

test('enter 1', () => {
  const rink = new IceRink(3);
  assert.deepEqual(rink.skaters, []);
});

test('enter 2', () => {
  const rink = new IceRink(1);
  rink.enter(7);
  assert.deepEqual(rink.enter(12), false);
});

test('enter 3', () => {
  const rink = new IceRink(2);
  rink.enter(9);
  rink.enter(4);
  rink.enter(6);
  assert.deepEqual(rink.skaters, [9, 4]);
});

test('leave 1', () => {
  const rink = new IceRink(3);
  assert.deepEqual(rink.leave(7), 0);
});

test('leave 2', () => {
  const rink = new IceRink(3);
  rink.enter(7);
  assert.deepEqual(rink.leave(12), 1);
});

test('leave 3', () => {
  const rink = new IceRink(3);
  rink.enter(9);
  rink.enter(4);
  rink.enter(6);
  rink.leave(4);
  assert.deepEqual(rink.skaters, [9, 6]);
});

test('sign 1', () => {
  const rink = new IceRink(1);
  rink.enter(7);
  assert.deepEqual(rink.sign(), 'Full');
});

test('sign 2', () => {
  const rink = new IceRink(40);
  rink.enter(7);
  rink.enter(12);
  assert.deepEqual(rink.sign(), 'Room for 38');
});

test('sign 3', () => {
  const rink = new IceRink(1);
  rink.enter(7);
  rink.leave(7);
  assert.deepEqual(rink.sign(), 'Room for 1');
});
