import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Balloon } from '../src/balloon.js';

test('burn 1', () => {
  const balloon = new Balloon();
  assert.deepEqual(balloon.height, 0);
});

test('burn 2', () => {
  const balloon = new Balloon();
  assert.deepEqual(balloon.burn(200), 600);
});

test('burn 3', () => {
  const balloon = new Balloon();
  balloon.burn(100);
  balloon.burn(30);
  assert.deepEqual(balloon.height, 600);
});

test('descend 1', () => {
  const balloon = new Balloon();
  balloon.burn(10);
  assert.deepEqual(balloon.descend(50), true);
});

test('descend 2', () => {
  const balloon = new Balloon();
  balloon.burn(10);
  assert.deepEqual(balloon.descend(80), true);
});

test('descend 3', () => {
  const balloon = new Balloon();
  balloon.burn(10);
  balloon.descend(80);
  assert.deepEqual(balloon.height, 0);
});

test('report 1', () => {
  const balloon = new Balloon();
  assert.deepEqual(balloon.report(), 'Landed');
});

test('report 2', () => {
  const balloon = new Balloon();
  balloon.burn(2);
  balloon.descend(25);
  assert.deepEqual(balloon.report(), 'Landed');
});

test('report 3', () => {
  const balloon = new Balloon();
  balloon.burn(2);
  balloon.descend(9);
  assert.deepEqual(balloon.report(), 'Flying at 1 m');
});
