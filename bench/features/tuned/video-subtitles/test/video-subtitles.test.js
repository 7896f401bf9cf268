import assert from 'node:assert/strict';
import { test } from 'node:test';
import { longLines, withSpeaker } from '../src/captions.js';
import { shiftTimes, textAt } from '../src/cues.js';

test('textAt', () => {
  assert.deepEqual(textAt([{ start: 1, end: 4, text: 'Hi' }], 2), 'Hi');
  assert.deepEqual(
    textAt(
      [
        { start: 1, end: 4, text: 'Hi' },
        { start: 5, end: 9, text: 'Bye' },
      ],
      7,
    ),
    'Bye',
  );
});

test('shiftTimes', () => {
  assert.deepEqual(shiftTimes([1, 5], 2), [3, 7]);
  assert.deepEqual(shiftTimes([10, 20], -3), [7, 17]);
});

test('withSpeaker', () => {
  assert.deepEqual(withSpeaker('Anna', 'Hello'), 'ANNA: Hello');
  assert.deepEqual(withSpeaker('tom', 'Over here'), 'TOM: Over here');
});

test('longLines', () => {
  assert.deepEqual(longLines('Good morning'), []);
  assert.deepEqual(longLines('Wait.\nI never said that we would leave tonight.'), [
    'I never said that we would leave tonight.',
  ]);
});
