import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Party } from '../src/party.js';

test('confirms a guest', () => {
  const party = new Party();
  party.invite('Ada');
  assert.deepEqual(party.confirm('Ada'), true);
});

test('counts heads', () => {
  const party = new Party();
  party.invite('Ada');
  party.invite('Ben');
  assert.deepEqual(party.headCount(), 0);
  party.confirm('Ben');
  assert.deepEqual(party.headCount(), 1);
});

test('lists the undecided', () => {
  const party = new Party();
  party.invite('Ada');
  party.invite('Ben');
  party.confirm('Ada');
  assert.deepEqual(party.undecided(), ['Ben']);
});
