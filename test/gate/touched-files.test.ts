import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gate } from '../../src/index.ts';
import { createProject } from '../support/project.ts';

const OPEN = 'openspec/changes/sort-carts';
const change = (mark, tasks, folder = OPEN) => ({
  [`${folder}/proposal.md`]: '## Why\n\nCarts come in any order.\n',
  [`${folder}/tasks.md`]: `## Work\n\n${tasks.map((task) => `- [${mark}] ${task}\n`).join('')}`,
});
const SORT = ['Sort the carts in `src/list.js`'];
const list = (call) => ({ 'src/list.js': `export const list = (carts) => carts.${call}();\n` });
const proposed = (tasks = SORT) => createProject(list('slice')).commit().write(change(' ', tasks)).commit();

async function passes({ root }, name = 'sort-carts') {
  const [{ passed }] = await gate([name], { cwd: root });
  return passed;
}

test('a finished change that names only files passes once they differ', async () => {
  const project = proposed().write(change('x', SORT));
  expect(await passes(project)).toBe(false);
  expect(await passes(project.write({ 'src/list.js': `// Sorted\n${list('slice')['src/list.js']}` }))).toBe(false);
  expect(await passes(project.write(list('toSorted')))).toBe(true);
  expect(await passes(project.commit())).toBe(true);
});

test('it does not while its tasks are open, or for an edit from before the ticks', async () => {
  const project = proposed().write(list('toReversed'));
  expect(await passes(project)).toBe(false);
  project.commit().write(change('x', SORT));
  expect(await passes(project)).toBe(false);
  expect(await passes(project.commit())).toBe(false);
});

test('a new file shows only that it exists', async () => {
  const tasks = ['Create `src/sort.js`'];
  expect(await passes(proposed(tasks).write({ ...change('x', tasks), 'src/sort.js': 'start();' }))).toBe(false);
});

test('a literal counts in a workflow that the change names, unless it was there', async () => {
  const tasks = ['Add a `cart-check` job to `.github/workflows/ci.yml`'];
  const job = { '.github/workflows/ci.yml': 'jobs:\n  cart-check: {}\n' };
  expect(await passes(proposed(tasks).write({ ...change('x', tasks), ...job }))).toBe(true);
  expect(await passes(createProject(job).commit().write(change('x', tasks)))).toBe(false);
});

test('an archived change starts where it was proposed, though git sees no move', async () => {
  const tasks = ['Print "No carts here"'];
  const project = proposed(tasks).write({ 'src/say.js': 'say("No carts here");' }).commit();
  rmSync(join(project.root, OPEN), { recursive: true });
  const done = [...tasks, ...Array.from({ length: 5 }, (_, step) => `Tidy up part ${step}`)];
  project.write(change('x', done, 'openspec/changes/archive/2025-01-02-sort-carts')).commit();
  expect(await passes(project, '2025-01-02-sort-carts')).toBe(true);
});
