import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KiteReel } from '../src/reel.js';

test('letOut 1', () => {
  const reel = new KiteReel(50);
  assert.deepEqual(reel.out, 0);
});

test('letOut 2', () => {
  const reel = new KiteReel(50);
  reel.letOut(40);
  assert.deepEqual(reel.letOut(25), 50);
});

test('letOut 3', () => {
  const reel = new KiteReel(30);
  reel.letOut(45);
  assert.deepEqual(reel.out, 30);
});

test('wind 1', () => {
  const reel = new KiteReel(50);
  reel.letOut(20);
  assert.deepEqual(reel.wind(10), true);
});

test('wind 2', () => {
  const reel = new KiteReel(50);
  reel.letOut(5);
  reel.wind(4);
  assert.deepEqual(reel.out, 0);
});

test('wind 3', () => {
  const reel = new KiteReel(50);
  assert.deepEqual(reel.wind(1), true);
});

test('status 1', () => {
  const reel = new KiteReel(50);
  assert.deepEqual(reel.status(), 'Landed');
});

test('status 2', () => {
  const reel = new KiteReel(80);
  reel.letOut(80);
  assert.deepEqual(reel.status(), '80 of 80 m');
});

test('status 3', () => {
  const reel = new KiteReel(50);
  reel.letOut(6);
  reel.wind(3);
  assert.deepEqual(reel.status(), 'Landed');
});
