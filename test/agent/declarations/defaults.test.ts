import { expect, test } from 'vitest';
import { defaultsIn, withDefaults } from '../../../src/agent/declarations/defaults.ts';
import { build } from './harness.ts';

test.each([
  ['`rate` defaults to 20.', false, 'days, rate = 20'],
  ['`rate` is `true` when left out.', true, 'days, rate=True'],
  ["`days` defaults to 1, and `rate` is 'low' by default.", false, "days = 1, rate = 'low'"],
  ['`rate` defaults to 20 times the days.', false, 'days, rate'],
  ['`rate` defaults to 0.5 euros.', false, 'days, rate'],
  ['`rate` defaults to 1,000.', false, 'days, rate'],
  ['`rate` defaults to 20, or 10 for members.', false, 'days, rate'],
  ['`days` defaults to 1.', true, 'days, rate'],
])('with %j (Python: %s), the parameters are %j', (sentence, isPython, parameters) => {
  expect(withDefaults('days, rate', defaultsIn([sentence]), isPython)).toBe(parameters);
});

test('the model is handed the default that the design gives in words', async () => {
  const design = '# Fines\n\n## `src/fines.js`\n\n- `fine(days, rate)`: their product. `rate` defaults to 20.\n';
  const { prompts } = await build(design, { 'pdca.yaml': 'proof: none\n' });
  expect(prompts.fine).toContain('`fine(days, rate = 20)`');
});
