import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Balloon } from '../src/balloon.js';

test('burn 1', () => {
  const balloon = new Balloon();
  assert.deepEqual(balloon.burn(10), 50);
});

test('burn 2', () => {
  const balloon = new Balloon();
  balloon.burn(10);
  assert.deepEqual(balloon.burn(4), 70);
});

test('descend 1', () => {
  const balloon = new Balloon();
  balloon.burn(20);
  assert.deepEqual(balloon.descend(30), false);
});

test('descend 2', () => {
  const balloon = new Balloon();
  balloon.burn(20);
  balloon.descend(30);
  assert.deepEqual(balloon.height, 70);
});

test('report 1', () => {
  const balloon = new Balloon();
  balloon.burn(30);
  assert.deepEqual(balloon.report(), 'Flying at 150 m');
});

test('report 2', () => {
  const balloon = new Balloon();
  balloon.burn(8);
  assert.deepEqual(balloon.report(), 'Flying at 40 m');
});
