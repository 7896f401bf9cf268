const test = require('node:test');
const assert = require('node:assert/strict');
const load = () => import('../packages/billing/src/index.mjs');
const m = (kind, delivered, returned) => ({ kind, delivered, returned });

test('hidden 1', async () => {
  assert.deepEqual((await load()).depositFor('crate'), 300);
});

test('hidden 2', async () => {
  assert.deepEqual((await load()).depositFor('bag'), 0);
});

test('hidden 3', async () => {
  assert.deepEqual((await load()).depositBalance([]), 0);
});

test('hidden 4', async () => {
  assert.deepEqual((await load()).depositBalance([m('bag', 5, 0), m('jar', 4, 1), m('bottle', 0, 1)]), 60);
});

test('hidden 5', async () => {
  assert.deepEqual((await load()).statementLine([]), 'Deposit due: €0.00');
});

test('hidden 6', async () => {
  assert.deepEqual((await load()).statementLine([m('crate', 0, 4)]), 'Deposit credit: €12.00');
});

test('hidden 7', async () => {
  assert.deepEqual((await load()).statementLine([m('jar', 5, 0)]), 'Deposit due: €1.25');
});

test('hidden 8', async () => {
  assert.deepEqual((await load()).DEPOSIT_CENTS.bottle, 15);
});
