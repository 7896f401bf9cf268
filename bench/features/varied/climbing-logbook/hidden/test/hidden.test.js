const test = require('node:test');
const assert = require('node:assert/strict');
const Logbook = require('../src/models/logbook');
const c = (grade, sent = true) => ({ route: 'R', grade, sent });

test('hidden 1', () => {
  assert.deepEqual(Logbook.fromJSON({}) instanceof Logbook, true);
});

test('hidden 2', () => {
  assert.deepEqual(Logbook.fromJSON({ climbs: [c('4'), c('5', false)] }).toJSON(), { climbs: [c('4'), c('5', false)] });
});

test('hidden 3', () => {
  assert.deepEqual(new Logbook([c('7a'), c('4')]).sends, [c('7a'), c('4')]);
});

test('hidden 4', () => {
  assert.deepEqual(new Logbook([c('7a', false)]).sends, []);
});

test('hidden 5', () => {
  assert.deepEqual(new Logbook([c('6a'), c('6a+'), c('4')]).hardest(), '6a+');
});

test('hidden 6', () => {
  assert.deepEqual(new Logbook([c('4')]).hardest(), '4');
});

test('hidden 7', () => {
  assert.deepEqual(new Logbook().hardest(), null);
});

test('hidden 8', () => {
  const l = new Logbook([c('4'), c('5')]); l.undo(); assert.deepEqual(l.toJSON(), { climbs: [c('4')] });
});

test('hidden 9', () => {
  const l = new Logbook(); let n = 0; l.on('change', () => n++); l.undo(); assert.equal(n, 0);
});
