import assert from 'node:assert/strict';
import { test } from 'node:test';
import { signalIcon, strongest, usableNames } from '../src/wifi.js';

test('signalIcon', () => {
  assert.deepEqual(signalIcon(-40), '|||');
  assert.deepEqual(signalIcon(-60), '||.');
});

test('usableNames', () => {
  assert.deepEqual(usableNames([{ name: 'home', dbm: -50 }]), ['home']);
  assert.deepEqual(
    usableNames([
      { name: 'far', dbm: -95 },
      { name: 'cafe', dbm: -60 },
    ]),
    ['cafe'],
  );
});

test('strongest', () => {
  assert.deepEqual(strongest([{ name: 'home', dbm: -50 }]), 'home');
  assert.deepEqual(
    strongest([
      { name: 'far', dbm: -80 },
      { name: 'cafe', dbm: -60 },
    ]),
    'cafe',
  );
});
