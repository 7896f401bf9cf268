const test = require('node:test');
const assert = require('node:assert/strict');
const { isOpenPath, secondsLeft, maintenance } = require('../app/middleware/maintenance');
const run = (mw, url) => { let out = []; mw({ url }, { setHeader() {}, end(t) { out.push(this.statusCode, JSON.parse(t)); } }, () => out.push('next')); return out; };

test('hidden 1', () => {
  assert.deepEqual(isOpenPath('/status'), true);
});

test('hidden 2', () => {
  assert.deepEqual(isOpenPath('/healthy'), false);
});

test('hidden 3', () => {
  assert.deepEqual(isOpenPath('/x?p=/health'), false);
});

test('hidden 4', () => {
  assert.deepEqual(secondsLeft(1000, 1000), 0);
});

test('hidden 5', () => {
  assert.deepEqual(secondsLeft(1001, 1000), 1);
});

test('hidden 6', () => {
  assert.deepEqual(run(maintenance(10, () => 10), '/cart'), ['next']);
});

test('hidden 7', () => {
  assert.deepEqual(run(maintenance(0), '/cart'), ['next']);
});

test('hidden 8', () => {
  let now = 0; const mw = maintenance(2500, () => now); assert.deepEqual(run(mw, '/cart'), [503, { error: 'maintenance', retryIn: 3 }]); now = 3000; assert.deepEqual(run(mw, '/cart'), ['next']);
});
