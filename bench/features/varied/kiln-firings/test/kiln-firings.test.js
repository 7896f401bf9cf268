import test from 'node:test';
import assert from 'node:assert/strict';
import { segmentMinutes, programmeMinutes, describeProgramme } from '../src/firing/schedule.js';

const bisque = [{ target: 620, rate: 100 }, { target: 920, rate: 150, hold: 15 }];

test('a ramp with a hold', () => {
  assert.equal(segmentMinutes(100, { target: 300, rate: 100, hold: 10 }), 130);
});

test('a cooling ramp', () => {
  assert.equal(segmentMinutes(900, { target: 800, rate: 50 }), 120);
});

test('one segment starts from room temperature', () => {
  assert.equal(programmeMinutes([{ target: 120, rate: 100 }]), 60);
});

test('segments follow on from each other', () => {
  assert.equal(programmeMinutes(bisque), 495);
});

test('booking card line', () => {
  assert.equal(describeProgramme(bisque), 'Peak 920°C, 8h 15m');
});

test('booking card without a programme', () => {
  assert.equal(describeProgramme([]), 'No programme');
});
