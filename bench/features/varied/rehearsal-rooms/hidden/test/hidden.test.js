import test from 'node:test';
import assert from 'node:assert/strict';
import { RoomDiary } from '../src/domain/RoomDiary.js';
import { NotFoundError } from '../src/domain/errors.js';
const make = () => { const d = new RoomDiary({ opens: 18, closes: 22 }); d.book(18, 'Static'); d.book(20, 'STATIC'); d.book(21, 'Echo'); return d; };

test('hidden 1', () => {
  assert.deepEqual(make().cancel(21), 'Echo');
});

test('hidden 2', () => {
  assert.throws(() => make().cancel(19), (e) => e instanceof NotFoundError && e.message === 'No booking at 19:00');
});

test('hidden 3', () => {
  const d = make(); d.cancel(18); d.book(18, 'Echo'); assert.equal(d.bandAt(18), 'Echo');
});

test('hidden 4', () => {
  assert.deepEqual(make().freeHours(), [19]);
});

test('hidden 5', () => {
  assert.deepEqual(new RoomDiary({ opens: 8, closes: 11 }).freeHours(), [8, 9, 10]);
});

test('hidden 6', () => {
  assert.deepEqual(make().hoursBookedBy('static'), 2);
});

test('hidden 7', () => {
  assert.deepEqual(make().hoursBookedBy('Other'), 0);
});

test('hidden 8', () => {
  assert.deepEqual(make().hoursBookedBy('ECHO'), 1);
});
