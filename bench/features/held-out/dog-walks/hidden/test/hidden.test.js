import assert from 'node:assert/strict';
import { test } from 'node:test';
import { minutesByDog, walkMinutes } from '../src/rounds.js';
import { collarTag } from '../src/tags.js';

test('minutesByDog', () => {
  assert.deepEqual(minutesByDog([]), {});
  const walk = { dog: 'Rex', minutes: 30 };
  assert.deepEqual(minutesByDog([walk, walk]), { Rex: 60 });
  const walks = [walk, { dog: 'Pip', minutes: 15 }, { dog: 'Rex', minutes: 10 }];
  assert.deepEqual(minutesByDog(walks), { Rex: 40, Pip: 15 });
});

test('walkMinutes', () => {
  assert.deepEqual(walkMinutes(10, false), 30);
  assert.deepEqual(walkMinutes(9, true), 30);
  assert.deepEqual(walkMinutes(13, true), 15);
});

test('collarTag', () => {
  assert.deepEqual(collarTag('Bella', ''), 'BELLA');
  assert.deepEqual(collarTag('mr Biggs', '555 0103'), 'MR BIGGS / 555 0103');
});
