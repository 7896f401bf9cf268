const test = require('node:test');
const assert = require('node:assert/strict');
const t = require('../lib/tides');
const b = { chartedCm: 50 };
const rs = ['01:00 100', '05:00 99', '13:30 200'].map(t.parseReading);

test('hidden 1', () => {
  assert.deepEqual(t.clearance(b, rs[0], 150), 0);
});

test('hidden 2', () => {
  assert.deepEqual(t.clearance(b, rs[2], 100), 150);
});

test('hidden 3', () => {
  assert.deepEqual(t.safeTimes(b, rs, 100), ['01:00', '13:30']);
});

test('hidden 4', () => {
  assert.deepEqual(t.safeTimes(b, [], 100), []);
});

test('hidden 5', () => {
  assert.deepEqual(t.nextEntry(b, rs, 100, '01:00'), '01:00');
});

test('hidden 6', () => {
  assert.deepEqual(t.nextEntry(b, rs, 100, '01:01'), '13:30');
});

test('hidden 7', () => {
  assert.deepEqual(t.nextEntry(b, rs, 900, '00:00'), null);
});

test('hidden 8', () => {
  assert.deepEqual(t.depthAt(b, rs[0]), 150);
});
