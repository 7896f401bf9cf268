import assert from 'node:assert/strict';
import { test } from 'node:test';
import { minutesByDog, walkMinutes } from '../src/rounds.js';
import { collarTag } from '../src/tags.js';

test('minutesByDog', () => {
  assert.deepEqual(minutesByDog([{ dog: 'Rex', minutes: 30 }]), { Rex: 30 });
  const walk = { dog: 'Pip', minutes: 20 };
  assert.deepEqual(minutesByDog([walk, { dog: 'Rex', minutes: 45 }]), { Pip: 20, Rex: 45 });
});

test('walkMinutes', () => {
  assert.deepEqual(walkMinutes(3, false), 60);
  assert.deepEqual(walkMinutes(12, false), 30);
});

test('collarTag', () => {
  assert.deepEqual(collarTag('Rex', '555 0142'), 'REX / 555 0142');
  assert.deepEqual(collarTag('Pip', '555 0177'), 'PIP / 555 0177');
});
