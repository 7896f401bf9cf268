const test = require('node:test');
const assert = require('node:assert/strict');
const f = require('../filters');
const render = require('../render');

test('hidden 1', () => {
  assert.deepEqual(f.sentenceList([]), '');
});

test('hidden 2', () => {
  assert.deepEqual(f.sentenceList(['a', 'b']), 'a and b');
});

test('hidden 3', () => {
  assert.deepEqual(f.sentenceList(['a', 'b', 'c', 'd']), 'a, b, c and d');
});

test('hidden 4', () => {
  assert.deepEqual(f.teaser('a b c d e'), 'a b c d e');
});

test('hidden 5', () => {
  assert.deepEqual(render('{{ t | teaser }}', { t: 'a\nb c d e f' }), 'a b c d e...');
});

test('hidden 6', () => {
  assert.deepEqual(f.fee(5), '£0.05');
});

test('hidden 7', () => {
  assert.deepEqual(f.fee(1200), '£12.00');
});

test('hidden 8', () => {
  assert.deepEqual(f.upper('a'), 'A');
});
