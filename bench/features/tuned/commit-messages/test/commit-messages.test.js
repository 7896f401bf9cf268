import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changelog, commitType, shortSubject } from '../src/commits.js';

test('shortSubject', () => {
  assert.deepEqual(shortSubject('Add login', 20), 'Add login');
  assert.deepEqual(shortSubject('Rename the parser', 6), 'Rename...');
});

test('commitType', () => {
  assert.deepEqual(commitType('fix: empty list'), 'fix');
  assert.deepEqual(commitType('docs: add a guide\n\nFor new users.'), 'docs');
});

test('changelog', () => {
  assert.deepEqual(changelog(['Add login', 'Fix typo\n\nIn the footer.']), ['Add login', 'Fix typo']);
  assert.deepEqual(changelog(['Merge branch dev', 'Add login']), ['Add login']);
});
