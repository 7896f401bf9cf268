import { describe, expect, test } from 'vitest';
import { readDesign } from '../../src/design/read-design.ts';
import { cycle, gate } from '../../src/index.ts';
import { createProject } from '../support/project.ts';
import { CART, compare } from './change.ts';

const DESIGN = '# Rounding\n\n## `src/price.js`\n\nChange `cents(amount)` so that it rounds to the nearest cent.\n';
const price = (rounding, rest = '') => ({
  'src/price.js': `const scaled = (n) => n * 100;\nexport const cents = (amount) => Math.${rounding}(scaled(amount));\n${rest}`,
});

async function statusIn({ root }) {
  const [{ items }] = await gate([], { cwd: root });
  return items.find(({ kind }) => kind === 'change').status;
}

const designed = (design = DESIGN) =>
  createProject(price('floor'))
    .commit()
    .write({ [CART]: design })
    .commit();

describe('a design says that something must change', () => {
  test.each([
    ['Change `cents(amount)` so that it rounds.', ['cents']],
    ['- [ ] T003 Modify the function `Cart.total()` to skip voided lines', ['Cart.total']],
    ['Fix `cents` in `src/price.js`: it must round.', ['cents']],
    ['`cents(amount)` must be changed to round.', ['cents']],
    ['`cents(amount)`를 반올림하도록 수정한다.', ['cents']],
    ['## Changes to `src/price.js`', ['src/price.js']],
    ['| File | Action |\n|---|---|\n| `src/price.js` | 수정 |\n| `src/tax.js` | 신규 |', ['src/price.js']],
    ['Update `cents(amount)` if needed.', []],
    ['Update `cents(amount)` calls to pass a rate.', []],
    ['Do not change `cents(amount)`.', []],
    ['Change `status` to paid.', []],
    ['`cents(amount)`는 수정하지 않는다.', []],
    ['Update `test/price.test.js` for it.', []],
    ['## Future work\n\nChange `cents(amount)` so that it rounds.', []],
  ])('%j asks that of %j', async (text, names) => {
    const { claims } = await readDesign(`# Prices\n\n${text}\n`, 'design.md');
    expect(claims.filter(({ kind }) => kind === 'change').map(({ name }) => name)).toEqual(names);
  });

  test('a text in triple quotes is code, unless it is a docstring', async () => {
    const prompt = (doc, text) => ({ 'prompt.py': `"""${doc}"""\nPROMPT = f"""${text}"""\n` });
    const project = createProject(prompt('Old', 'Be brief')).commit();
    project.write({ [CART]: '# Prompt\n\nModify `prompt.py` so that it is kind.\n' }).commit();
    expect(await statusIn(project.write(prompt('New', 'Be brief')))).toBe('gap');
    expect(await statusIn(project.write(prompt('Old', 'Be kind')))).toBe('met');
  });

  test('it is a gap until its own code differs, and stays met when that is merged', async () => {
    const project = designed();
    expect(await statusIn(project)).toBe('gap');
    expect(await statusIn(project.write(price('floor', '// Rounds now.\nexport const other = 1;')))).toBe('gap');
    expect((await compare(project.write(price('round')).root)).comparison.features[0].built).toEqual([
      'change:cents@price.js',
    ]);
    project.commit().write({ [CART]: DESIGN.replace('nearest cent', 'closest cent') });
    expect(await statusIn(project.commit())).toBe('met');
  });

  test('a change to its helper will do', async () => {
    const project = designed();
    project.write({ 'src/price.js': project.read('src/price.js').replace('n * 100', 'n * 100 + 0.5') });
    expect(await statusIn(project)).toBe('met');
  });

  test('with no commit before the passage, it is unverified until `do` records the code', async () => {
    const project = createProject({ ...price('floor'), [CART]: DESIGN }).commit();
    expect(await statusIn(project)).toBe('unverified');
    expect((await cycle('do', 'cart', { cwd: project.root, agent: 'manual' })).workOrder).toContain('cents');
    expect(await statusIn(project)).toBe('gap');
    expect(await statusIn(project.write(price('round')))).toBe('met');
  });

  test('a fix that is committed before its design counts, within a change or after `do`', async () => {
    const project = createProject(price('floor')).commit();
    project.git('checkout', '-q', '-b', 'fix');
    project
      .write(price('round'))
      .commit()
      .write({ [CART]: DESIGN })
      .commit();
    expect((await compare(project.root)).comparison.features).toMatchObject([{ standing: 'passed', lost: [] }]);

    const begun = createProject(price('floor'))
      .commit()
      .write({ [CART]: DESIGN });
    await cycle('do', 'cart', { cwd: begun.root, agent: 'manual' });
    begun.write(price('round')).git('commit', '-qm', 'fix', 'src');
    expect(await statusIn(begun.commit())).toBe('met');
    begun.write({
      [CART]: DESIGN.replace(/so that.*/, 'and make every negative sum of money throw a plain RangeError.'),
    });
    expect(await statusIn(begun.commit())).toBe('gap');
  });

  const cases = ['rounds up', 'rounds down', 'keeps zero']
    .map((title) => `test('${title}', () => expect(cents(0.005)).toBe(1));`)
    .join('\n');
  test.each([
    ['- Create: `src/tax.js`', { 'src/tax.js': 'export const tax = 1;' }],
    [`~~~js\n// test/price.test.js\n${cases}\n~~~`, { 'test/price.test.js': cases }],
  ])('a plan came after its code if the project had what it adds: %j', async (added, files) => {
    const plan = { [CART]: `# Prices\n\nIt needs \`src/tax.js\`.\n\n- Modify: \`src/price.js\`\n\n${added}\n` };
    const late = createProject({ ...price('round'), ...files }).commit();
    expect(await statusIn(late.write(plan).commit())).toBe('unverified');
    expect(await statusIn(designed(plan[CART]).write(files))).toBe('gap');
  });

  test('it is unverified in a shallow clone, and in a design that was committed after its code', async () => {
    const clone = createProject();
    clone.git('clone', '-q', '--depth=1', '--no-local', designed().commit().root, '.');
    expect(await statusIn(clone)).toBe('unverified');
    const late = '# Prices\n\n| File | Action |\n|---|---|\n| `src/price.js` | Modify |\n| `src/tax.js` | New |\n';
    const project = createProject({ ...price('round'), 'src/tax.js': 'export const tax = 1;' }).commit();
    expect(await statusIn(project.write({ [CART]: late }).commit())).toBe('unverified');
  });
});
