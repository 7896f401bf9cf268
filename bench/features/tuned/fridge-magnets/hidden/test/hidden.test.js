import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FridgeDoor } from '../src/door.js';

test('stick 1', () => {
  const door = new FridgeDoor(5);
  door.stick('b');
  assert.deepEqual(door.letters, ['B']);
});

test('stick 2', () => {
  const door = new FridgeDoor(1);
  door.stick('A');
  assert.deepEqual(door.stick('B'), false);
});

test('stick 3', () => {
  const door = new FridgeDoor(2);
  door.stick('O');
  door.stick('O');
  door.stick('H');
  assert.deepEqual(door.letters, ['O', 'O']);
});

test('peel 1', () => {
  const door = new FridgeDoor(5);
  assert.deepEqual(door.peel(), null);
});

test('peel 2', () => {
  const door = new FridgeDoor(5);
  door.stick('H');
  door.stick('I');
  door.peel();
  assert.deepEqual(door.letters, ['H']);
});

test('peel 3', () => {
  const door = new FridgeDoor(5);
  door.stick('A');
  door.peel();
  assert.deepEqual(door.peel(), null);
});

test('spells 1', () => {
  const door = new FridgeDoor(5);
  door.stick('G');
  door.stick('O');
  assert.deepEqual(door.spells('go'), true);
});

test('spells 2', () => {
  const door = new FridgeDoor(5);
  door.stick('G');
  door.stick('O');
  assert.deepEqual(door.spells('G'), false);
});

test('spells 3', () => {
  const door = new FridgeDoor(5);
  door.stick('N');
  door.stick('O');
  assert.deepEqual(door.spells('ON'), false);
});
