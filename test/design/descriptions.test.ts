import { test } from 'vitest';
import { expectClaims } from './support.ts';

test.each([
  [', the fee in cents.', 'function fee'],
  [', whether a fee is due.', 'function fee'],
  [', returns cents.', 'function fee'],
  [', as before.', ''],
  [', then round it.', ''],
])('a signature and %j claim %j', (words, claim) =>
  expectClaims(['## `src/fee.js`', `- \`fee(days)\`${words}`], `file src/fee.js\n${claim}`),
);
