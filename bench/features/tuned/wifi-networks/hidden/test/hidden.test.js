import assert from 'node:assert/strict';
import { test } from 'node:test';
import { signalIcon, strongest, usableNames } from '../src/wifi.js';

test('signalIcon', () => {
  assert.deepEqual(signalIcon(-90), '...');
  assert.deepEqual(signalIcon(-85), '|..');
  assert.deepEqual(signalIcon(-55), '|||');
});

test('usableNames', () => {
  assert.deepEqual(usableNames([]), []);
  assert.deepEqual(
    usableNames([
      { name: 'z', dbm: -85 },
      { name: 'a', dbm: -40 },
    ]),
    ['z', 'a'],
  );
  assert.deepEqual(usableNames([{ name: 'x', dbm: -86 }]), []);
});

test('strongest', () => {
  assert.deepEqual(strongest([]), null);
  assert.deepEqual(
    strongest([
      { name: 'a', dbm: -60 },
      { name: 'b', dbm: -60 },
    ]),
    'a',
  );
  assert.deepEqual(
    strongest([
      { name: 'a', dbm: -99 },
      { name: 'b', dbm: -90 },
      { name: 'c', dbm: -95 },
    ]),
    'b',
  );
});
