import { describe, it } from 'node:test';
import { strict as assert } from 'node:assert';
import { findOrphans, sidecarFor } from '../cli/core/scan.js';
import { orphanWarning } from '../cli/ui/warnings.js';

describe('sidecarFor', () => {
  const cases = [
    { file: 'day1/a.NEF', want: 'day1/a.xmp' },
    { file: 'day1/a.jpg', want: null },
  ];
  cases.forEach(({ file, want }) => {
    it(file, () => assert.equal(sidecarFor(file), want));
  });
});

describe('findOrphans', () => {
  it('returns sidecars without a photo, sorted', () => {
    assert.deepEqual(findOrphans(['c.xmp', 'a.cr2', 'a.xmp', 'b.xmp']), ['b.xmp', 'c.xmp']);
  });
  it('returns nothing when all are paired', () => {
    assert.deepEqual(findOrphans(['a.cr2', 'a.xmp']), []);
  });
});

describe('orphanWarning', () => {
  it('names the orphans', () => {
    assert.equal(orphanWarning(['b.xmp', 'a.xmp']), '2 orphaned sidecars: a.xmp, b.xmp');
  });
  it('is silent otherwise', () => {
    assert.equal(orphanWarning(['a.arw']), '');
  });
});
