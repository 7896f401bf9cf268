'use strict';

const { describe, it } = require('node:test');
const assert = require('node:assert');
const tides = require('../lib/tides');

const berth = { chartedCm: 100 };
const table = ['06:00 20', '09:00 150', '12:00 300', '15:00 90'].map(tides.parseReading);

describe('clearance', function () {
  it('is depth less draft', function () {
    assert.strictEqual(tides.clearance(berth, table[2], 180), 220);
  });
  it('is zero when aground', function () {
    assert.strictEqual(tides.clearance(berth, table[0], 180), 0);
  });
});

describe('safeTimes', function () {
  it('lists times with enough water', function () {
    assert.deepStrictEqual(tides.safeTimes(berth, table, 180), ['09:00', '12:00']);
  });
  it('is empty for a deep boat', function () {
    assert.deepStrictEqual(tides.safeTimes(berth, table, 500), []);
  });
});

describe('nextEntry', function () {
  it('finds the next one', function () {
    assert.strictEqual(tides.nextEntry(berth, table, 180, '10:30'), '12:00');
  });
  it('gives null after the last', function () {
    assert.strictEqual(tides.nextEntry(berth, table, 180, '13:00'), null);
  });
});
