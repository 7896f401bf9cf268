const test = require('node:test');
const { strictEqual } = require('node:assert');
const { segmentSize, segmentCount, priceOf } = require('../server/sms/pricing');

test('segmentSize', async (t) => {
    await t.test('plain', () => strictEqual(segmentSize('Your parcel is here'), 160));
    await t.test('not plain', () => strictEqual(segmentSize('Paid ✓'), 70));
});

test('segmentCount', async (t) => {
    await t.test('rounds up', () => strictEqual(segmentCount('a'.repeat(161)), 2));
    await t.test('empty', () => strictEqual(segmentCount(''), 1));
});

test('priceOf', async (t) => {
    await t.test('long domestic', () => strictEqual(priceOf({ to: '+447700900001', body: 'a'.repeat(400) }), 12));
    await t.test('long international', () => strictEqual(priceOf({ to: '+12025550100', body: 'a'.repeat(200) }), 22));
});
