import test from 'node:test';
import assert from 'node:assert/strict';
import { coverDays, isCovered, openClaim } from '#modules/warranty/claims';
const a = { serial: 'A', soldOn: '2021-01-01', extended: false }, b = { ...a, serial: 'B', extended: true };
const db = { sales: { get: async (s) => ({ A: a, B: b })[s] } };

test('hidden 1', () => {
  assert.deepEqual(coverDays(a), 365);
});

test('hidden 2', () => {
  assert.deepEqual(coverDays(b), 1095);
});

test('hidden 3', () => {
  assert.deepEqual(isCovered(a, '2021-01-01'), true);
});

test('hidden 4', () => {
  assert.deepEqual(isCovered(b, '2024-01-01'), true);
});

test('hidden 5', () => {
  assert.deepEqual(isCovered(b, '2024-01-02'), false);
});

test('hidden 6', async () => {
  assert.deepEqual(await openClaim(db, 'A', '2023-01-01'), { ok: false, code: 'EXPIRED' });
});

test('hidden 7', async () => {
  assert.deepEqual(await openClaim(db, 'B', '2023-01-01'), { ok: true, value: { serial: 'B', openedOn: '2023-01-01' } });
});

test('hidden 8', async () => {
  assert.deepEqual(await openClaim(db, 'C', '2023-01-01'), { ok: false, code: 'UNKNOWN_SERIAL' });
});
