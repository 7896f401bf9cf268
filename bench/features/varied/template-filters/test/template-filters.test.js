const test = require('node:test');
const assert = require('assert');
const filters = require('../filters');
const render = require('../render');

test('list of three', () => {
  assert.strictEqual(filters.sentenceList(['tea', 'cake', 'jam']), 'tea, cake and jam');
});
test('list of one', () => {
  assert.strictEqual(filters.sentenceList(['tea']), 'tea');
});
test('long teaser', () => {
  assert.strictEqual(filters.teaser('The  fete is on Saturday', 3), 'The fete is...');
});
test('short teaser', () => {
  assert.strictEqual(filters.teaser(' Bells  tonight '), 'Bells tonight');
});
test('fee in a template', () => {
  assert.strictEqual(render('Entry: {{ cost | fee }}', { cost: 250 }), 'Entry: £2.50');
});
test('no fee', () => {
  assert.strictEqual(filters.fee(0), 'Free');
});
