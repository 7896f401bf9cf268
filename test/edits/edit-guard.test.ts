import { describe, expect, it } from 'vitest';
import { faultsOf, refuseEdit, syntaxFaults } from '../../src/edits/guards/edit-guard.ts';
import { describeFault } from '../../src/edits/guards/rewrite.ts';

const CART = 'export class Cart {\n  add() { return 1; }\n  remove() { return 2; }\n}\nexport const LIMIT = 3;\n';

function refusal(after, { path = 'cart.ts', before = CART, droppable = [] } = {}) {
  return refuseEdit({ path, before, after, mayDrop: (name) => droppable.includes(name) });
}

describe('refuseEdit', () => {
  it('lets an addition through', async () => {
    expect(await refusal(`${CART}export function total() { return 0; }\n`)).toBeUndefined();
  });

  it('refuses a new syntax error, and not one that was there', async () => {
    const broken = `${CART}function f() { return 1 +; }\n`;
    expect(await refusal(broken)).toBe('it has a syntax error');
    expect(await refusal(`${broken}const a = 1;\n`, { before: broken })).toBeUndefined();
    expect(await refusal('{ "a": 1,', { path: 'a.json', before: '{}' })).toBe('it is not valid JSON');
  });

  it.each([
    '// ...',
    '// ... existing code ...',
    '/* rest of the file */',
    '// other methods here',
    '// 기존 코드 유지',
  ])('refuses the elision %s', async (comment) =>
    expect(await refusal(`${CART}${comment}\n`)).toBe(`it leaves out code ("${comment}")`),
  );

  it.each(['// The rest of the items wait.', '// Existing code relies on this order.', 'const rest = [...all];'])(
    'takes %s for no elision',
    async (line) => expect(await refusal(`${CART}${line}\n`)).toBeUndefined(),
  );

  it('refuses to drop what the design keeps', async () => {
    const after = CART.replace(/ {2}remove.*\n/, '');
    expect(await refusal(after)).toBe('it drops Cart.remove, which the design does not remove');
    expect(await refusal(after, { droppable: ['Cart.remove'] })).toBeUndefined();
  });

  it('judges the members of a dropped type with it, in a deleted file too', async () => {
    expect(await refusal(undefined)).toBe('it drops Cart, LIMIT, which the design does not remove');
    expect(await refusal(undefined, { droppable: ['Cart', 'LIMIT'] })).toBeUndefined();
  });
});

const BARREL = "export { a } from './a.js';\nexport * from './b.js';\n";

describe('finished work', () => {
  const HELPED = 'function round(n) { return n; }\nexport function total(n) { return round(n); }\n';
  const faults = async (rewrites, design = '', claims = []) =>
    (await faultsOf(rewrites, { design, claims, tests: [] })).map(describeFault);
  const edit = (before, after, path = 'cart.ts') => ({ path, before, after });
  const withoutLimit = edit(CART, CART.replace(/export const.*\n/, ''));

  it.each([
    ['a declaration', withoutLimit, 'it drops LIMIT'],
    ['the word export', edit(CART, CART.replace('export const', 'const')), 'it no longer exports LIMIT'],
    ['a line of a barrel', edit("export { a, b } from './x';\n", "export { a } from './x';\n"), 'no longer exports b'],
    ['a whole module of a barrel', edit(BARREL, "export { a } from './a.js';\n"), 'no longer exports b.js'],
    ['a name beside a whole module', edit(BARREL, "export * from './b.js';\n"), 'no longer exports a'],
    ['a CommonJS export', edit('function a() {}\nmodule.exports = { a };', 'function a() {}', 'a.cjs'), 'exports a'],
    ['a Python function', edit('def a():\n    return 1\n', 'X = 1\n', 'a.py'), 'it drops a'],
    [
      'a name of __all__',
      edit("__all__ = ['a', 'B']\na = B = 1\n", "__all__ = [\n  # 'a',\n  'B',\n]\na = B = 1\n", 'a.py'),
      'exports a',
    ],
    ['a helper that is still called', edit(HELPED, HELPED.replace(/.*\n/, '')), 'it drops round'],
    ['a file of data', edit('a,b\n', undefined, 'rates.csv'), 'nothing asks for its removal'],
    ['a body', edit(HELPED, HELPED.replace('return n;', '/* ... existing code ... */')), 'it leaves out code'],
  ])('may not lose %s', async (_, rewrite, reason) =>
    expect(await faults([rewrite], 'Do not remove `LIMIT`.')).toEqual([expect.stringContaining(reason)]),
  );

  it.each([
    ['move a declaration', [withoutLimit, edit(undefined, 'export const LIMIT = 3;\n', 'limits.ts')], ''],
    ['move a file of data', [edit('a,b\n', undefined, 'a.csv'), edit(undefined, 'a,b\n', 'data/a.csv')], ''],
    ['inline a private helper', [edit(HELPED, 'export function total(n) { return n; }\n')], ''],
    ['pass on a whole module for its names', [edit(BARREL, BARREL.replace('{ a }', '*'))], ''],
    ['pass on what it declared', [edit('export const A = 1;\n', "export { A } from 'lib';\n")], ''],
    ['remove what a sentence removes', [withoutLimit], 'The cart grows. `LIMIT` is removed.'],
    ['comment on __all__', [edit("__all__ = ['a', 'b']\n", "__all__ = [\n  'a',  # (old)\n  'b',\n]\n", 'a.py')], ''],
    ['take __all__ from a module', [edit("__all__ = ['a', 'b']\n", "__all__ = [*x.__all__, 'b']\n", 'a.py')], ''],
    ['rename what a sentence renames', [edit(CART, CART.replace('LIMIT', 'MAX'))], '- Rename `LIMIT` to `MAX`'],
    ['start a new comment with dots', [edit(CART, `${CART}// ...and so on\n`)], ''],
  ])('may %s', async (_, rewrites, design) => expect(await faults(rewrites, design)).toEqual([]));

  it('may not hide an export by moving it', async () => {
    expect(await faults([withoutLimit, edit(undefined, 'const LIMIT = 3;\n', 'old.ts')])).toEqual([
      expect.stringContaining('no longer exports LIMIT'),
    ]);
  });

  it('may remove what a claim removes', async () => {
    expect(await faults([withoutLimit], '', [{ kind: 'constant', name: 'LIMIT', removed: true }])).toEqual([]);
  });

  it('is not blamed for syntax that passing checks accept and a grammar may lack', async () => {
    const broken = [edit('', 'const a = ;', 'a.js'), edit('', 'const a = ;', 'a.ts')];
    expect(await syntaxFaults(broken)).toHaveLength(2);
    expect(await syntaxFaults(broken, { checksPass: true })).toMatchObject([{ path: 'a.js' }]);
  });
});
