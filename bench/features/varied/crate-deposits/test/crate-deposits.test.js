const { test, before } = require('node:test');
const assert = require('node:assert/strict');

let billing;
before(async () => {
  billing = await import('../packages/billing/src/index.mjs');
});

const move = (kind, delivered, returned) => ({ kind, delivered, returned });

test('depositFor: should return the tariff', () => {
  assert.equal(billing.depositFor('jar'), 25);
});

test('depositFor: should return 0 for unlisted kinds', () => {
  assert.equal(billing.depositFor('carton'), 0);
});

test('depositBalance: should sum outstanding containers', () => {
  assert.equal(billing.depositBalance([move('bottle', 12, 2), move('crate', 1, 0)]), 450);
});

test('depositBalance: should allow a negative balance', () => {
  assert.equal(billing.depositBalance([move('jar', 0, 2)]), -50);
});

test('statementLine: should show an amount due', () => {
  assert.equal(billing.statementLine([move('crate', 2, 1)]), 'Deposit due: €3.00');
});

test('statementLine: should show a credit', () => {
  assert.equal(billing.statementLine([move('bottle', 1, 4)]), 'Deposit credit: €0.45');
});
