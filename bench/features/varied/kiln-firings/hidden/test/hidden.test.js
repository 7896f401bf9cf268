import test from 'node:test';
import assert from 'node:assert/strict';
import { segmentMinutes, programmeMinutes, describeProgramme } from '../src/firing/schedule.js';
const glass = [{ target: 820, rate: 400, hold: 10 }, { target: 520, rate: 300, hold: 60 }];

test('hidden 1', () => {
  assert.deepEqual(segmentMinutes(0, { target: 100, rate: 90 }), 67);
});

test('hidden 2', () => {
  assert.deepEqual(segmentMinutes(0, { target: 10, rate: 140 }), 5);
});

test('hidden 3', () => {
  assert.deepEqual(segmentMinutes(500, { target: 500, rate: 60, hold: 30 }), 30);
});

test('hidden 4', () => {
  assert.deepEqual(programmeMinutes([]), 0);
});

test('hidden 5', () => {
  assert.deepEqual(programmeMinutes(glass), 250);
});

test('hidden 6', () => {
  assert.deepEqual(programmeMinutes([{ target: 80, rate: 60, hold: 5 }]), 65);
});

test('hidden 7', () => {
  assert.deepEqual(describeProgramme(glass), 'Peak 820°C, 4h 10m');
});

test('hidden 8', () => {
  assert.deepEqual(describeProgramme([{ target: 620, rate: 100 }]), 'Peak 620°C, 6h 0m');
});
