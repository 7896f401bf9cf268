import { expect, test } from 'vitest';
import { chooseCalls } from '../../../src/agent/questions/choose.ts';
import { doubtsFromRivals } from '../../../src/agent/questions/doubts.ts';

const row = (call, results, more) => ({ call, results, probe: [], novelties: [], ...more });

test('where a rival differs on an ordinary call is asked, though an odd call splits the samples better', () => {
  const refusals = Array(8).fill('raises ValueError');
  const rows = [
    row('lstrip([], 1)', ['[]', ...refusals], { isStrange: true }),
    row('lstrip([1, 2, 1], 1)', ['[2]', '[2, 1]', ...Array(7).fill('[2]')]),
    row('lstrip([2], 1)', ['[2]', ...Array(7).fill('[2]'), 'raises ValueError']),
  ];
  const asked = chooseCalls(rows, doubtsFromRivals(rows), new Set());
  expect(asked.map(({ call }) => call).sort()).toEqual(['lstrip([1, 2, 1], 1)', 'lstrip([], 1)']);
});
