import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changelog, commitType, shortSubject } from '../src/commits.js';

test('shortSubject', () => {
  assert.deepEqual(shortSubject('Add login', 9), 'Add login');
  assert.deepEqual(shortSubject('Fix typo\n\nIt was in the footer.', 12), 'Fix typo');
  assert.deepEqual(shortSubject('Update icons\n\nAll of them.', 3), 'Upd...');
});

test('commitType', () => {
  assert.deepEqual(commitType('Tidy up'), 'other');
  assert.deepEqual(commitType('feat: show 12:30 as noon'), 'feat');
  assert.deepEqual(commitType('Tidy up\n\nNote: no changes'), 'other');
});

test('changelog', () => {
  assert.deepEqual(changelog([]), []);
  assert.deepEqual(changelog(['Merge branch a', 'Merge branch b\n\nNo conflicts.']), []);
  assert.deepEqual(changelog(['Rename the Merge button', 'Add icons']), ['Rename the Merge button', 'Add icons']);
});
