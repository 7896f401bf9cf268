import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FridgeDoor } from '../src/door.js';

test('stick 1', () => {
  const door = new FridgeDoor(5);
  assert.deepEqual(door.stick('A'), true);
});

test('stick 2', () => {
  const door = new FridgeDoor(5);
  door.stick('H');
  door.stick('I');
  assert.deepEqual(door.letters, ['H', 'I']);
});

test('peel 1', () => {
  const door = new FridgeDoor(5);
  door.stick('A');
  assert.deepEqual(door.peel(), 'A');
});

test('peel 2', () => {
  const door = new FridgeDoor(5);
  door.stick('H');
  door.stick('I');
  assert.deepEqual(door.peel(), 'I');
});

test('spells 1', () => {
  const door = new FridgeDoor(5);
  door.stick('H');
  door.stick('I');
  assert.deepEqual(door.spells('HI'), true);
});

test('spells 2', () => {
  const door = new FridgeDoor(5);
  door.stick('A');
  assert.deepEqual(door.spells('NO'), false);
});
