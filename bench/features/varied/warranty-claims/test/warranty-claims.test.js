import assert from 'node:assert/strict';
import { test } from 'node:test';

import { coverDays, isCovered, openClaim } from '#modules/warranty/claims';

const kettle = { serial: 'K1', soldOn: '2022-01-01', extended: false };
const db = { sales: new Map([['K1', kettle]]) };

test('FR-1 standard cover', () => {
  assert.equal(coverDays(kettle), 365);
});

test('FR-2 extended cover', () => {
  assert.equal(coverDays({ ...kettle, extended: true }), 1095);
});

for (const [today, expected] of [['2023-01-01', true], ['2023-01-02', false]]) {
  test(`FR-3 covered on ${today}: ${expected}`, () => {
    assert.equal(isCovered(kettle, today), expected);
  });
}

test('FR-4 unknown serial', async () => {
  assert.deepEqual(await openClaim(db, 'X', '2022-06-01'), { ok: false, code: 'UNKNOWN_SERIAL' });
});

test('FR-6 accepted claim', async () => {
  const result = await openClaim(db, 'K1', '2022-06-01');
  assert.deepEqual(result, { ok: true, value: { serial: 'K1', openedOn: '2022-06-01' } });
});
