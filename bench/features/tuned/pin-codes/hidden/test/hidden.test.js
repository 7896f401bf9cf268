import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isPin, isWeak, mask } from '../src/pins.js';

test('isPin', () => {
  assert.deepEqual(isPin('0042'), true);
  assert.deepEqual(isPin('135790'), true);
  assert.deepEqual(isPin('12345'), false);
  assert.deepEqual(isPin('1234567'), false);
  assert.deepEqual(isPin('12a4'), false);
});

test('isWeak', () => {
  assert.deepEqual(isWeak('000000'), true);
  assert.deepEqual(isWeak('7717'), false);
});

test('mask', () => {
  assert.deepEqual(mask('123'), '*23');
  assert.deepEqual(mask('12'), '12');
  assert.deepEqual(mask('1'), '1');
});
