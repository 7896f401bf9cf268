import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Party } from '../src/party.js';

test('a stranger', () => {
  const party = new Party();
  assert.deepEqual(party.confirm('Eve'), false);
  assert.deepEqual(party.headCount(), 0);
  assert.deepEqual(party.undecided(), []);
});

test('several guests', () => {
  const party = new Party();
  party.invite('Zoe');
  party.invite('Max');
  party.invite('Ada');
  assert.deepEqual(party.confirm('Max'), true);
  party.confirm('Max');
  assert.deepEqual(party.headCount(), 1);
  assert.deepEqual(party.undecided(), ['Zoe', 'Ada']);
});
