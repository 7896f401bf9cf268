import { describe, expect, it } from 'vitest';
import { startModelServer } from '../support/model-server.ts';
import { CART, COUNT, changedIn, createTestedCart, modelFlags, TOTAL, writing } from './cart.ts';

describe('promise 2: an iteration never makes things worse', () => {
  it.each([
    [
      'wins a claim and breaks a test of a red suite',
      TOTAL.replace('+', '*') + COUNT,
      'now fails: test/cart.test.js > total adds',
    ],
    ['deletes a stub', TOTAL, 'no longer declared: count'],
    ['ends the test run early, with exit code 0', `${TOTAL}${COUNT}process.exit(0);\n`, 'now gone'],
  ])('undoes an attempt that %s', async (_, code, reason) => {
    const project = createTestedCart({ agent: writing({ 'src/cart.js': code }) });
    const { exitCode, stderr } = await project.pdca('iterate');
    expect([exitCode, changedIn(project)]).toEqual([1, []]);
    expect(stderr).toContain(reason);
    project.git('apply', '.pdca/attempts/0001/undone.patch');
    expect(project.read('src/cart.js')).toBe(code);
  });

  it('does not send a model with tools after a test that failed before and is no matter of the feature', async () => {
    const other = '<testcase name="ships" file="test/ship.test.js"><failure message="no"/></testcase>';
    const project = createTestedCart({
      files: { 'check.js': CART['check.js'].replace('<testsuite>', `<testsuite>${other}`), 'test/ship.test.js': '' },
    });
    const write = { name: 'write_file', arguments: { path: 'src/cart.js', content: TOTAL + COUNT } };
    const server = await startModelServer([{ toolCalls: [write] }, 'Done.'], { contextWindow: 32768 });
    await project.pdca('iterate', '--capable', ...modelFlags(server));
    expect([changedIn(project), server.requests.filter(({ tools }) => tools).length]).toEqual([['src/cart.js'], 2]);
  });

  it("undoes an attempt that ends Node's runner with exit code 0 before any test has ever passed", async () => {
    const project = createTestedCart({
      agent: writing({ 'src/cart.js': `${TOTAL}${COUNT}if (count) process.exit(0);\n` }),
      settings: { checks: [{ name: 'test', run: 'node --test test/cart.test.js' }] },
      files: { 'src/cart.js': '', 'test/cart.test.js': `import test from 'node:test';\n${CART['test/cart.test.js']}` },
    });
    const { exitCode, stderr } = await project.pdca('iterate');
    expect([exitCode, changedIn(project)]).toEqual([1, []]);
    expect(stderr).toContain('no test of test/cart.test.js ran');
  });
});
