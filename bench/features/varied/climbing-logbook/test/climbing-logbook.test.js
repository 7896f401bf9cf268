const { describe, test } = require('node:test');
const assert = require('node:assert/strict');
const Logbook = require('../src/models/logbook');

const slab = { route: 'Slab', grade: '5+', sent: true };
const arete = { route: 'Arete', grade: '6b', sent: true };
const roof = { route: 'Roof', grade: '7a', sent: false };

describe('Logbook', () => {
  test('loads a save', () => {
    assert.deepEqual(Logbook.fromJSON({ climbs: [slab] }).toJSON(), { climbs: [slab] });
  });

  test('loads an old save', () => {
    assert.deepEqual(Logbook.fromJSON({}).toJSON(), { climbs: [] });
  });

  test('sends leaves out attempts', () => {
    assert.deepEqual(new Logbook([slab, roof, arete]).sends, [slab, arete]);
  });

  test('sends starts empty', () => {
    assert.deepEqual(new Logbook().sends, []);
  });

  test('hardest send', () => {
    assert.equal(new Logbook([slab, arete, roof]).hardest(), '6b');
  });

  test('no hardest without a send', () => {
    assert.equal(new Logbook([roof]).hardest(), null);
  });

  test('undo takes back the last climb', (t) => {
    const log = new Logbook([slab, roof]);
    const listener = t.mock.fn();
    log.on('change', listener);
    assert.equal(log.undo(), roof);
    assert.equal(listener.mock.callCount(), 1);
  });

  test('undo with nothing logged', () => {
    assert.equal(new Logbook().undo(), undefined);
  });
});
