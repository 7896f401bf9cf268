import test from 'node:test';
import assert from 'node:assert/strict';
import { addItem, toggleItem } from '../src/store/packing/actions.js';
import { packingReducer } from '../src/store/packing/reducer.js';
import { selectUnpackedLabels, selectPercentPacked } from '../src/store/packing/selectors.js';
const s = (...flags) => ({ items: flags.map((packed, id) => ({ id, label: `L${id}`, packed })) });

test('hidden 1', () => {
  assert.deepEqual(toggleItem(0), { type: 'packing/toggled', id: 0 });
});

test('hidden 2', () => {
  assert.deepEqual(packingReducer(s(false, true), toggleItem(0)), s(true, true));
});

test('hidden 3', () => {
  assert.deepEqual(packingReducer(s(false), toggleItem(9)), s(false));
});

test('hidden 4', () => {
  const a = s(false); packingReducer(a, { type: 'packing/toggled', id: 0 }); assert.deepEqual(a, s(false));
});

test('hidden 5', () => {
  assert.deepEqual(packingReducer(undefined, addItem(0, 'L0')), s(false));
});

test('hidden 6', () => {
  assert.deepEqual(selectUnpackedLabels({ packing: s(false, true, false) }), ['L0', 'L2']);
});

test('hidden 7', () => {
  assert.deepEqual(selectUnpackedLabels({ packing: s(true) }), []);
});

test('hidden 8', () => {
  assert.deepEqual(selectPercentPacked({ packing: s(true, true, false) }), 67);
});

test('hidden 9', () => {
  assert.deepEqual(selectPercentPacked({ packing: s(true) }), 100);
});
