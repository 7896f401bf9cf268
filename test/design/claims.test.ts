import { describe, expect, test } from 'vitest';
import { setOf } from '../support/wiring.ts';
import { expectClaims, fence, read, spelt, table } from './support.ts';

describe('files', () => {
  test('in headings, labels, tables, lists, sentences and comments', () =>
    expectClaims(
      [
        '## `src/heading.ts`',
        '**File**: `src/label.ts`',
        table('File | Change', '`src/row.ts` | new', '`src/was.ts` → `src/renamed.ts` | moved', '`app.yaml` | modify'),
        '- `item.py`: parses',
        'The handler lives in `src/sentence.ts`.',
        fence('ts', '// src/comment.ts', 'run();'),
        fence('ts title="src/meta.ts"', 'run();'),
      ],
      `file src/heading.ts
       file src/label.ts
       file src/row.ts
       file src/renamed.ts
       file app.yaml
       file item.py
       file src/sentence.ts
       file src/comment.ts
       file src/meta.ts
       body steps in comment.ts
       body steps in meta.ts`,
    ));

  test('in a tree, and once however they are shortened', () =>
    expectClaims(
      [
        fence('', 'src/', '├── app/(shop)/[id]/', '│   └── page.tsx', '└── lib/', '    └── cart.ts  # new'),
        '### `cart.ts`',
        '### `@/lib/cart.ts`',
      ],
      `file src/app/(shop)/[id]/page.tsx
       file src/lib/cart.ts`,
    ));

  test('a label in brackets is no folder of a tree', () =>
    expectClaims(
      [fence('', '[/admin/users]', '├── src/Table.tsx', '(GET/POST)', '└── api/users.ts', '[id]/', '└── edit/form.ts')],
      `file src/Table.tsx
       file api/users.ts
       file [id]/edit/form.ts`,
    ));

  test('libraries, links and placeholders are none', () =>
    expectClaims(['Built on Next.js and Chart.js, as github.com/a/b/c.ts is.', '- `src/{name}/index.ts`'], ''));

  test('a file in passing is listed, and not claimed', () =>
    expectClaims(
      [
        'It could go in `src/maybe.ts`.',
        table('File | Does', '`src/a.ts` or `src/b.ts` | holds it', '`dist/app.js` | the bundle'),
      ],
      '',
      `only mentioned (src/maybe.ts)
       only mentioned (src/a.ts)
       only mentioned (src/b.ts)
       built, vendored or written at run time (dist/app.js)`,
    ));
});

describe('declarations', () => {
  test('in incomplete code, without its locals', () =>
    expectClaims(
      [
        fence('ts', 'export const MAX = 3;', 'enum Size { Small }', 'class Cart {', '  lines: Line[];', '  ...', '}'),
        fence('python', 'def total(lines):', '    subtotal = 0', '    ...'),
        fence('', 'func Pay(order Order) error {', '}'),
      ],
      `constant MAX
       type Size
       field Size.Small
       type Cart
       field Cart.lines
       function total
       function Pay`,
    ));

  test('in tables', () =>
    expectClaims(
      [
        '## Order',
        table('Field | Type | Note', '`id` | string | key', '`note?` | `string | null` | optional'),
        '## Functions',
        table('Function | Does', '`total(lines)` | sums'),
        '## Constants',
        table('Name | Value', '`MAX_LINES` | 50'),
      ],
      `type Order
       field Order.id
       field Order.note
       function total
       constant MAX_LINES`,
    ));

  test('in words, where a call is none', () =>
    expectClaims(
      [
        '### `slugify(text, max?)`',
        '- `Cart.add(line)`: adds a line',
        'The function `clamp(value, low)` keeps it in range. It calls `round(value)` and `cart.save(now)`.',
        "- Extends the framework's `Page` class",
      ],
      `function slugify
       function Cart.add
       function clamp`,
    ));

  test.each([
    '- Signature: `pack(items, size)`\n- Returns: the boxes',
    '**Function signature:** `pack(items, size)`',
    '- **Method**: `pack(items, size)` — fills boxes',
    '### Packing: `pack(items, size)`',
    '1. `pack(items, size)` MUST fill each box.',
    '### 2.1 Packing — `pack(items, size)`',
    '1. **Packing.** `pack(items, size=6)`\n   1. Fill each box.',
    '- **`static pack(items, size)`**\n  - fills each box',
    '- Methods\n  1. `pack(items, size)`\n     - Fills each box.',
    '**`pack(items, size)`**\n\n- fills each box',
    '`Crate` gains `pack(items, size)`, which fills it.',
    'The crate gets a method `pack(items, size)`.',
    '**What do we call it?**\n`pack(items, size)` fills each box.',
    'The existing `pack(items)` becomes `pack(items, size=6)`.',
    '`pack(items)` takes a size too and is now `pack(items, size)`.',
    '- `pack(items)`: changes to `pack(items, size)`',
    'The signature of `pack` is extended to `pack(items, size)`.',
    '**pack(\\*, items, size)** fills each box.',
    'The function pack(items, size) returns the boxes.',
    'pack(items, size)\n    Fills each box, and\n    closes it.',
    '## Notes from the meeting\n\npack(items, size)\n    Fills each box.',
    'At the end:\n\n    pack(items, size)\n        Fills each box.',
    '1. **Packing** (`pack(items, size)`)\n\n   Fills each box.',
    'New action creator `pack(items, size)`, with both as its payload.',
    'New selector `pack(items, size)`: the boxes.',
  ])('a function is specified by %j', async (text) => {
    const { claims } = await read([text]);
    const declared = claims.filter((claim) => 'declaration' in claim);
    expect(declared.map(spelt)).toEqual(['function pack']);
    expect(declared[0].declaration.parameters.map(({ name }) => name)).toEqual(['items', 'size']);
  });

  test.each([
    '- Uses: `pack(items)`',
    '- Hash function: `sha256(data)`',
    '- Old signature: `pack(items)`',
    '- Method: `fetch(url)`',
    '- Trigger: `submit(form)`\n  - saves the order',
    '- `onChange(value)`\n  - fires at each key',
    '### Step 2: `pack(items)`',
    '### Check: `pack(items, 6)`',
    '1. `pack(items)`\n   - then ship them',
    '## Order flow\n\n1. **Packing.** `pack(items)`\n   - then ship them',
    '## External libraries\n\n- `debounce(action, wait)`\n  - for the search box',
    'It calls:\n\n- `pack(items)`\n  - once for each order',
    '- Calls\n  - `pack(items)`\n    - once for each order',
    '- `fix(cart): round the total`\n  - the first commit',
    '**Before.** `pack(items)` fills one box.',
    'The handler gets `pack(items)` as its input.',
    'The dialog gains `onClose(reason)`.',
    'The width becomes `clamp(low, high)`.',
    'The call `pack(items)` becomes `pack(items, size)`.',
    'The owner(admin) approves it, and the lineItem(s) must match.',
    'It calls pack_all(items) once.',
    'Check that the packAll() function works.',
    'The packAll(items) and shipAll(boxes) functions go.',
    '## Order flow\n\npack_all(items) fills each box.',
    '## Order flow\n\n    pack(items)\n        Fills each box.',
    'It runs:\n\n    pack(items)\n        Fills each box.',
    '    pack(items)\n    Then ship them.',
    '    pack(items)\n        ship(boxes)',
    'pack(items, 6)\n    Fills each box.',
    '1. `pack(items)`\n\n   Then ship them.',
    '1. **Packing** (`pack(items)`)\n2. Shipping',
    'It uses the new selector `pack(items)`.',
    'New rows go through `pack(items)`.',
    'Then comes `pack(items)`, the slow part.',
    fence('', 'Page', '  + Header(props)', '  - load(id)'),
  ])('no function is specified by %j', async (text) => {
    const { claims } = await read([text]);
    expect(claims.filter(({ kind }) => kind === 'function').map(spelt)).toEqual([]);
  });

  test.each([
    [
      'First, pack_all(items) fills the boxes\nfor ship(boxes), the old job. Next comes\nweigh(box), its mass.',
      ['pack_all(items) at 3', 'weigh(box) at 5'],
    ],
    ['#### Crate#add(item)\n\nPuts it in.', ['Crate.add(item) at 3']],
    ['A new method on `Crate`, `is_full()`, checks the count.', ['Crate.is_full() at 3']],
    [
      'Crate#add(item)\n    Puts it in.\nCrate#take(item, count)\n    Takes some out.',
      ['Crate.add(item) at 3', 'Crate.take(item,count) at 5'],
    ],
    [
      fence('', 'Crate', '  + size: number', '  + static of(items): Crate', '  - seal()', '  + count(): number'),
      ['Crate.of(items) at 6', 'Crate.count() at 8'],
    ],
  ])('the owners, parameters and lines of the functions in %j', async (text, expected) => {
    const { claims } = await read([text]);
    const signatureOf = ({ name, line, declaration }) =>
      `${name}(${declaration.parameters.map((each) => each.name)}) at ${line}`;
    expect(claims.map(signatureOf)).toEqual(expected);
  });

  test('a diff claims what it adds', () =>
    expectClaims(
      [fence('diff', '+++ b/src/a.ts', '-export const OLD = 1;', '+export const NEW = 2;')],
      'file src/a.ts\nconstant NEW',
    ));

  test('namesakes keep the files that their labels give', async () => {
    const { claims } = await read([
      '**DayCell** — `ui/DayCell.tsx`',
      fence('ts', 'interface Props { day: number }'),
      '**Header** (`ui/header.tsx`)',
      fence('ts', 'interface Props { year: number }'),
    ]);
    const fields = claims.filter(({ kind }) => kind === 'field').map(({ name, file }) => `${name} ${file}`);
    expect(fields).toEqual(['Props.day ui/DayCell.tsx', 'Props.year ui/header.tsx']);
  });
});

describe('removals', () => {
  test('of files and functions', () =>
    expectClaims(
      [
        table('File | Change', '`src/a.ts` | delete', '`src/b.ts` | 삭제, 미사용'),
        '- `src/c.ts` → 이미 삭제됨',
        '## Files to delete',
        '- `src/d.ts`',
        '## Routes to remove',
        '- `GET /api/old`',
        '## 삭제: `filterOld()`',
        fence('ts', 'function filterOld() {}'),
      ],
      `no file src/a.ts
       no file src/b.ts
       no file src/c.ts
       no file src/d.ts
       no endpoint GET /api/old
       no function filterOld`,
    ));

  test('a file stays when the design shows its new code', () =>
    expectClaims(
      [
        '## `src/ai.ts`',
        fence('ts', 'export function ask() {}'),
        '## Size',
        table('Change | Lines', 'ai.ts 제거 | -750'),
      ],
      'file src/ai.ts\nfunction ask',
    ));

  test('a file stays when it deletes something, or loses a part', () =>
    expectClaims(
      [
        table(
          'File | Does',
          '`src/deleteUser.ts` | Delete',
          '`src/list.ts` | list, delete',
          '`src/rules.ts` | delete, toggle, run',
          '`api/items.ts` | GET, DELETE',
          '`src/save.ts` | `autosave` 제거',
          '`src/theme.ts:12` | remove',
        ),
        '## Remove `escape` from `src/url.ts`',
        fence('ts', 'export function link(path) {}'),
      ],
      `file src/deleteUser.ts
       file src/list.ts
       file src/rules.ts
       file api/items.ts
       file src/save.ts
       file src/url.ts
       function link`,
      'only mentioned (src/theme.ts)',
    ));
});

test('requirements, from the design and its plan', async () => {
  const plan = { path: 'plan.md', text: table('ID | Requirement', 'FR-01 | Adds a line', 'FR-02 | {what}') };
  const { claims } = await read(['## Requirements', '- **FR-03**: Sums', '- Feels fast'], { plan });
  expect(claims.map(spelt)).toEqual(['requirement FR-03', 'requirement Feels fast', 'requirement FR-01']);
});

test('tasks claim what they make, unless they are optional', async () => {
  const text = [
    '- [x] 1. Create `src/cart.ts`',
    '  - Implement `addLine()` using `OtherStore`',
    '  - Add GSI `UserIdIndex`',
    '  - Implement @MainActor class',
    '  - Query listLines() by created_at',
    '- [x] 2. Remove the old hooks',
    '  - `src/useOld.ts`',
    '- [ ] 3. Create `src/pay.ts`',
    '- [ ]* 4. Create `src/extra.ts`',
  ].join('\n');
  const { claims } = await read([], { tasks: { path: 'tasks.md', text } });
  expect(claims.map(spelt).sort()).toEqual(setOf('file src/cart.ts\nfunction addLine\nfile src/pay.ts'));
});
