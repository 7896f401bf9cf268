import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Microwave } from '../src/microwave.js';

test('add 1', () => {
  const oven = new Microwave();
  assert.deepEqual(oven.add(30), 30);
});

test('add 2', () => {
  const oven = new Microwave();
  oven.add(30);
  assert.deepEqual(oven.add(60), 90);
});

test('run 1', () => {
  const oven = new Microwave();
  oven.add(60);
  assert.deepEqual(oven.run(20), true);
});

test('run 2', () => {
  const oven = new Microwave();
  oven.add(60);
  oven.run(20);
  assert.deepEqual(oven.remaining, 40);
});

test('display 1', () => {
  const oven = new Microwave();
  oven.add(90);
  assert.deepEqual(oven.display(), '1:30');
});

test('display 2', () => {
  const oven = new Microwave();
  oven.add(45);
  assert.deepEqual(oven.display(), '0:45');
});
