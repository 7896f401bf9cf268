import test from 'node:test';
import assert from 'node:assert/strict';
import { findOrphans, sidecarFor, countRaw } from '../cli/core/scan.js';
import { orphanWarning } from '../cli/ui/warnings.js';

test('hidden 1', () => {
  assert.deepEqual(sidecarFor('x.y.arw'), 'x.y.xmp');
});

test('hidden 2', () => {
  assert.deepEqual(sidecarFor('README'), null);
});

test('hidden 3', () => {
  assert.deepEqual(findOrphans(['a.jpg', 'a.xmp']), ['a.xmp']);
});

test('hidden 4', () => {
  assert.deepEqual(findOrphans(['d/a.nef', 'e/a.xmp', 'd/a.xmp']), ['e/a.xmp']);
});

test('hidden 5', () => {
  assert.deepEqual(orphanWarning(['a.xmp', 'b.nef', 'b.xmp']), '1 orphaned sidecar: a.xmp');
});

test('hidden 6', () => {
  assert.deepEqual(orphanWarning([]), '');
});

test('hidden 7', () => {
  assert.deepEqual(countRaw(['a.nef', 'b.jpg']), 1);
});
