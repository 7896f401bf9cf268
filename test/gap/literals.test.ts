import { expect, test } from 'vitest';
import { measure } from '../../src/gap/measure.ts';
import { withTellingLiterals } from '../../src/gate/telling-literals.ts';
import { memoryTree } from '../../src/project/tree.ts';
import { createProject } from '../support/project.ts';

const SOURCE = { feature: 'carts', design: 'change/tasks.md', parts: ['change/specs/cli/spec.md'] };
const change = (tasks) => ({
  'change/tasks.md': `## Work\n\n${tasks}\n`,
  'change/specs/cli/spec.md': `## ADDED Requirements

### Requirement: Listing
The CLI SHALL list carts.

#### Scenario: None
- **WHEN** \`shop cart list --all\` runs after \`git pull --rebase\`
- **THEN** print "No carts in <shop>" and create \`.shop/carts/<id>.json\` with \`last-seen\`
- **AND** do not print "Something went wrong"
`,
});
const DONE = change('- [x] 1.1 List the carts');
const CODE = `program.command('cart').command('list').option('--all');
export const run = (shop) => [say(\`No carts in \${shop}\`), save(join('.shop', 'carts'), 'last-seen: now')];`;

async function literals(files, root) {
  const [measured] = await measure(memoryTree(files), [SOURCE]);
  const { items } = root ? withTellingLiterals(measured, root) : measured;
  return Object.fromEntries(
    items.flatMap(({ kind, name, status, code }) => (kind === 'literal' ? [[name, code ?? status]] : [])),
  );
}
const outcomes = async (...args) => [...new Set(Object.values(await literals(...args)))].sort();

test('a finished change is met by the literals in its code', async () => {
  expect(await literals({ ...DONE, 'src/cli.js': CODE })).toEqual({
    'shop cart list': 'met',
    '--all': 'met',
    '"No carts in"': 'met',
    '.shop/carts': 'met',
    'last-seen': 'met',
  });
});

test('a comment, a docstring or a test meets none', async () => {
  const files = {
    'src/cli.js': `/* ${CODE} */`,
    'cli.py': 'def run():\n    """No carts in, --all"""\n    go()',
    'test/cli.test.js': CODE,
  };
  expect(await outcomes({ ...DONE, ...files })).toEqual(['literal-unseen']);
});

test('open tasks get no credit for what the code has', async () => {
  const open = change('- [ ] 1.1 Add `--all` flag to the list');
  expect(await literals({ ...open, 'src/cli.js': CODE })).toEqual({ '--all': 'literal-early' });
});

test('a task may name its command in plain words, and its tests may still be open', async () => {
  const added = change('- [x] 1.1 Add cart command to the CLI\n- [ ] 1.2 Test it with no carts');
  expect((await literals({ ...added, 'src/cli.js': CODE }))['cart command']).toBe('met');
});

test('a flag that a task adds is a gap only if no spelling of it is there', async () => {
  const added = change('- [x] 1.1 Add a `--dry-run` flag');
  expect((await literals({ ...added, 'src/cli.js': `${CODE} // --dry-run` }))['--dry-run']).toBe('no-literal');
  expect((await literals({ ...added, 'src/cli.rs': 'struct Args { dry_run: bool }' }))['--dry-run']).toBe(
    'literal-unseen',
  );
});

test('what the code had before the change shows nothing, wherever it has moved', async () => {
  const project = createProject({ 'src/old.js': CODE }).commit().write(DONE);
  const files = { ...DONE, 'src/cli.js': CODE };
  expect(await outcomes(files, project.root)).toEqual(['literal-old']);
  expect(await outcomes(files, project.commit().root)).toEqual(['literal-old']);
});

test('nor does it for a line that was written since the last commit', async () => {
  const project = createProject({ 'src/cli.js': CODE }).commit().write(DONE).commit();
  const files = { ...change('- [x] 1.1 Add cart command to the CLI'), 'src/cli.js': CODE };
  expect(await outcomes(files, project.write(files).root)).toEqual(['literal-old']);
});

test('new literals count, unless most are absent', async () => {
  const { root } = createProject({ 'src/cli.js': 'start();' }).commit().write(DONE).commit();
  expect(await outcomes({ ...DONE, 'src/cli.js': CODE }, root)).toEqual(['met']);
  expect(await outcomes({ ...DONE, 'src/cli.js': "option('--all');" }, root)).toEqual([
    'literal-outnumbered',
    'literal-unseen',
  ]);
});
