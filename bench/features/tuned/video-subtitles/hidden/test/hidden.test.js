import assert from 'node:assert/strict';
import { test } from 'node:test';
import { longLines, withSpeaker } from '../src/captions.js';
import { shiftTimes, textAt } from '../src/cues.js';

test('textAt', () => {
  assert.deepEqual(textAt([], 3), '');
  assert.deepEqual(textAt([{ start: 2, end: 6, text: 'Run' }], 2), 'Run');
  assert.deepEqual(textAt([{ start: 2, end: 6, text: 'Run' }], 6), '');
  assert.deepEqual(
    textAt(
      [
        { start: 0, end: 5, text: 'One' },
        { start: 3, end: 8, text: 'Two' },
      ],
      4,
    ),
    'One',
  );
});

test('shiftTimes', () => {
  assert.deepEqual(shiftTimes([], 4), []);
  assert.deepEqual(shiftTimes([1, 4, 9], -4), [0, 0, 5]);
  assert.deepEqual(shiftTimes([0, 6], 0), [0, 6]);
});

test('withSpeaker', () => {
  assert.deepEqual(withSpeaker(null, 'Thunder'), 'Thunder');
  assert.deepEqual(withSpeaker('Old man', 'Who is it?'), 'OLD MAN: Who is it?');
  assert.deepEqual(withSpeaker('DJ', 'next up'), 'DJ: next up');
});

test('longLines', () => {
  assert.deepEqual(longLines('a'.repeat(32)), []);
  assert.deepEqual(longLines(''), []);
  assert.deepEqual(longLines(['a'.repeat(33), 'ok', 'b'.repeat(40)].join('\n')), ['a'.repeat(33), 'b'.repeat(40)]);
});
