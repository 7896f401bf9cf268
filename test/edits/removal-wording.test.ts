import { expect, test } from 'vitest';
import { wholeWord } from '../../src/edits/guards/commission.ts';
import { saysRemoved } from '../../src/edits/guards/removal-wording.ts';

const removes = (design) => saysRemoved(design, wholeWord('legacy'));

test.each([
  'Remove `legacy`.',
  '- **Delete** the now pointless `legacy()` helper',
  'Remove `old`, `older` and `legacy`.',
  'Remove `legacy`, which is not used.',
  'Remove `legacy` and keep `fine`.',
  'When done remove legacy',
  'We are removing `Cart.legacy`.',
  'Get rid of `legacy`.',
  'Replace `legacy` with `fine`.',
  'Once nothing reads `legacy`, delete it.',
  '`a.js` drops `legacy`.',
  '`fine` replaces the old `legacy`.',
  '`a.js` no longer exports `legacy`.',
  'After this change `legacy` is removed.',
  '`legacy` and `old` in `a.js` will be\ndeleted.',
  '`legacy` and its tests are removed.',
  '`legacy`, which nothing calls, is now renamed to `fine`.',
  'The `legacy` function is no longer needed.',
  '`legacy` goes away.',
  '`legacy` moves to `b.js`.',
  '- `legacy` (removed)',
  '| `legacy` | `a.js` | Remove |',
  '## Removed\n\n- `old`\n- `legacy`: nothing calls it',
  'To remove:\n- `legacy`',
  '`legacy` 함수를 삭제한다.',
])('%j removes it', (design) => expect(removes(design)).toBe(true));

test.each([
  'Do not remove `legacy`.',
  '`legacy` is not removed.',
  '`legacy` must never be deleted.',
  'Remove `old` and keep `legacy`.',
  'Remove `old`. `legacy` stays.',
  'Replace `old` with `legacy`.',
  '`old` is replaced by `legacy`.',
  '`legacy` replaces `old`.',
  '`legacy` replaces spaces with dashes.',
  '- `legacy()`: remove the last entry.',
  '- `legacy`: the last entry is removed.',
  '`legacy` returns the list with duplicates removed.',
  '`legacy` ensures duplicates are removed.',
  '`legacy` gives 0 once a loan is deleted.',
  '`legacy` finds the entry and removes it.',
  '`undo()` removes the last `legacy` entries.',
  '| `legacy` | Removes the last entry |',
  '## Removed\n\n- `old`, since `legacy` does its work\n\n## Kept\n\n- `legacy`',
])('%j does not', (design) => expect(removes(design)).toBe(false));
