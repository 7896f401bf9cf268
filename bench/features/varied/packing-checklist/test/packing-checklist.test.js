import { test } from 'node:test'
import { deepEqual, equal } from 'node:assert/strict'
import { toggleItem } from '../src/store/packing/actions.js'
import { packingReducer } from '../src/store/packing/reducer.js'
import * as selectors from '../src/store/packing/selectors.js'

const packing = {
  items: [
    { id: 1, label: 'Tent', packed: true },
    { id: 2, label: 'Stove', packed: false },
    { id: 3, label: 'Map', packed: false }
  ]
}
const empty = { packing: { items: [] } }

test('toggle action', () => {
  deepEqual(toggleItem(2), { type: 'packing/toggled', id: 2 })
})

test('toggle action with a string id', () => {
  equal(toggleItem('tmp-1').id, 'tmp-1')
})

test('ticks an item', () => {
  const next = packingReducer(packing, { type: 'packing/toggled', id: 2 })
  deepEqual(next.items.map(i => i.packed), [true, true, false])
})

test('unticks an item', () => {
  const next = packingReducer(packing, { type: 'packing/toggled', id: 1 })
  equal(next.items[0].packed, false)
})

test('what is left', () => {
  deepEqual(selectors.selectUnpackedLabels({ packing }), ['Stove', 'Map'])
})

test('nothing left on an empty list', () => {
  deepEqual(selectors.selectUnpackedLabels(empty), [])
})

test('progress', () => {
  equal(selectors.selectPercentPacked({ packing }), 33)
})

test('progress of an empty list', () => {
  equal(selectors.selectPercentPacked(empty), 0)
})
