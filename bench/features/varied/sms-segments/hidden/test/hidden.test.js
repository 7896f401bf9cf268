const test = require('node:test');
const assert = require('node:assert/strict');
const p = require('../server/sms/pricing');

test('hidden 1', () => {
  assert.deepEqual(p.segmentSize(''), 160);
});

test('hidden 2', () => {
  assert.deepEqual(p.segmentSize('привет'), 70);
});

test('hidden 3', () => {
  assert.deepEqual(p.segmentCount('a'.repeat(160)), 1);
});

test('hidden 4', () => {
  assert.deepEqual(p.segmentCount('ж'.repeat(71)), 2);
});

test('hidden 5', () => {
  assert.deepEqual(p.segmentCount('ж'.repeat(210)), 3);
});

test('hidden 6', () => {
  assert.deepEqual(p.priceOf({ to: '+447700900002', body: '' }), 4);
});

test('hidden 7', () => {
  assert.deepEqual(p.priceOf({ to: '+12025550101', body: 'ж'.repeat(141) }), 33);
});

test('hidden 8', () => {
  assert.deepEqual(p.rateFor('+447700900002'), 4);
});
