import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Microwave } from '../src/microwave.js';

test('add 1', () => {
  const oven = new Microwave();
  assert.deepEqual(oven.remaining, 0);
});

test('add 2', () => {
  const oven = new Microwave();
  assert.deepEqual(oven.add(1000), 900);
});

test('add 3', () => {
  const oven = new Microwave();
  oven.add(880);
  oven.add(30);
  assert.deepEqual(oven.remaining, 900);
});

test('run 1', () => {
  const oven = new Microwave();
  oven.add(45);
  assert.deepEqual(oven.run(45), false);
});

test('run 2', () => {
  const oven = new Microwave();
  oven.add(10);
  oven.run(25);
  assert.deepEqual(oven.remaining, 0);
});

test('run 3', () => {
  const oven = new Microwave();
  oven.add(10);
  assert.deepEqual(oven.run(9), true);
});

test('display 1', () => {
  const oven = new Microwave();
  assert.deepEqual(oven.display(), 'Ready');
});

test('display 2', () => {
  const oven = new Microwave();
  oven.add(125);
  assert.deepEqual(oven.display(), '2:05');
});

test('display 3', () => {
  const oven = new Microwave();
  oven.add(600);
  assert.deepEqual(oven.display(), '10:00');
});
