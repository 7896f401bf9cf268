import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KiteReel } from '../src/reel.js';

test('letOut 1', () => {
  const reel = new KiteReel(50);
  assert.deepEqual(reel.letOut(20), 20);
});

test('letOut 2', () => {
  const reel = new KiteReel(50);
  reel.letOut(20);
  assert.deepEqual(reel.letOut(15), 35);
});

test('wind 1', () => {
  const reel = new KiteReel(50);
  reel.letOut(20);
  assert.deepEqual(reel.wind(3), false);
});

test('wind 2', () => {
  const reel = new KiteReel(50);
  reel.letOut(20);
  reel.wind(3);
  assert.deepEqual(reel.out, 14);
});

test('status 1', () => {
  const reel = new KiteReel(50);
  reel.letOut(20);
  assert.deepEqual(reel.status(), '20 of 50 m');
});

test('status 2', () => {
  const reel = new KiteReel(50);
  reel.letOut(35);
  assert.deepEqual(reel.status(), '35 of 50 m');
});
