import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { acceptFaults } from '../../src/cycle/accept.ts';
import { rollBackFeature } from '../../src/cycle/rollback.ts';
import { amend, cycle, gate } from '../../src/index.ts';
import { withProjectLock } from '../../src/project/project-lock.ts';
import { createCaller } from '../../src/system/caller.ts';
import { createProject } from '../support/project.ts';

const DESIGN = 'docs/02-design/features/fee.design.md';
const REPORT = 'docs/04-report/features/fee.report.md';
const OLD = "export function label(cents) {\n  return cents + 'c';\n}\n";
const RIGHT = 'export function fee(days) {\n  return days * 20;\n}\n';
const WRONG = RIGHT.replace('20', '7');
const TEST = `import assert from 'node:assert/strict';
import test from 'node:test';
import * as fees from '../src/fee.mjs';

test('by the day', () => {
  assert.equal(fees.fee(3), 60);
  assert.equal(fees.fee(45), 900);
});
`;
const REWRITTEN = TEST.replace('60', '21').replace('900', '315');
const OTHER_TEST = "import assert from 'node:assert';\nassert.equal(1 + 1, 2);\n";
const FILES = {
  'pdca.yaml': 'checks: [{ name: test, run: node test/fee.test.mjs }]\n',
  [DESIGN]: '## `src/fee.mjs`\n\n```js\n/** 20 cents a day. */\nexport function fee(days);\n```\n',
  'src/fee.mjs': OLD,
  'src/other.mjs': 'export const a = 1;\nexport const b = 2;\n',
  'test/fee.test.mjs': TEST,
  'test/other.test.mjs': OTHER_TEST,
};
const caller = createCaller();

describe('a command agent', () => {
  async function run(code) {
    const script = `require('fs').writeFileSync('src/fee.mjs', ${JSON.stringify(code)})`;
    const project = createProject(FILES).commit();
    const { ok } = await cycle('do', 'fee', {
      cwd: project.root,
      agent: { command: [process.execPath, '-e', script] },
    });
    const [{ reasons }] = JSON.parse(project.read('.pdca/features/fee.json')).attempts;
    return { ok, reasons, code: project.read('src/fee.mjs') };
  }

  test.each([
    [RIGHT, 'src/fee.mjs: it drops label, which the design does not remove'],
    [
      `${OLD}export const fee = (days) => ({ 3: 60, 45: 900 })[days];`,
      'src/fee.mjs: fee only repeats what the tests expect',
    ],
  ])('is undone for a shortcut', async (code, reason) => {
    expect(await run(code)).toEqual({ ok: false, reasons: [reason], code: OLD });
  });

  test('is kept for honest work', async () => {
    expect(await run(OLD + RIGHT)).toEqual({ ok: true, reasons: [], code: OLD + RIGHT });
  });
});

describe('a manual agent', () => {
  async function begin(prepare = (project) => project.commit()) {
    const project = prepare(createProject(FILES));
    const cwd = project.root;
    const step = (name) => cycle(name, 'fee', { cwd, agent: 'manual' });
    const faults = async () => {
      const [{ blockers }] = await gate(['fee'], { cwd, checks: false });
      return blockers.filter(({ kind }) => kind === 'edit').map(({ message }) => message);
    };
    await step('do');
    return { project, cwd, step, faults };
  }

  test('that rewrites a test is stopped until that is accepted, which the report shows', async () => {
    const { project, cwd, step, faults } = await begin();
    project.write({ 'src/fee.mjs': OLD + WRONG, 'test/fee.test.mjs': REWRITTEN });
    expect(await step('iterate')).toMatchObject({ ok: false, stopped: 'faults' });
    const { exitCode, stdout } = await project.pdca('report', 'fee');
    expect(stdout).toMatch(/test\/fee.test.mjs: an existing test no longer has .*60.*\n.*pdca accept fee/);
    expect([exitCode, project.has(REPORT), project.read('test/fee.test.mjs')]).toEqual([1, false, REWRITTEN]);

    await withProjectLock(cwd, caller, async () =>
      expect(() => acceptFaults(cwd, 'fee', caller)).toThrow(/while pdca is working/),
    );
    expect((await project.json('accept', 'fee')).result.accepted).toHaveLength(1);
    project.write({ 'src/fee.mjs': WRONG });
    expect(await faults()).toEqual([expect.stringContaining('it drops label')]);
    project.write({ 'src/fee.mjs': OLD + WRONG });
    expect(await step('report')).toMatchObject({ ok: true });
    expect(project.read(REPORT)).toMatch(/## Faults of the manual work\n\n- test\/fee.test.mjs: .*Accepted on/);
  });

  test('hides nothing by a second work order or a commit, and may mend it', async () => {
    const { project, step, faults } = await begin();
    project.write({ 'test/fee.test.mjs': REWRITTEN, 'pdca.yaml': 'threshold: 10\n' });
    await step('do');
    project.commit();
    expect(await faults()).toEqual([expect.stringMatching(/^test\/fee/), expect.stringMatching(/^pdca.yaml: /)]);
    project.write({ 'test/fee.test.mjs': TEST, 'pdca.yaml': `# Ours.\n${FILES['pdca.yaml']}agent: manual\n` });
    expect(await faults()).toEqual([]);
  });

  test('answers for all that it commits with the feature', async () => {
    const { project, faults } = await begin();
    project.write({ 'src/fee.mjs': OLD + RIGHT, 'src/other.mjs': 'export const a = 1;\n' }).commit();
    expect(await faults()).toEqual([expect.stringContaining('src/other.mjs: it drops b')]);
  });

  test('may add a fixture among the tests, and not steer their runner', async () => {
    const { project, faults } = await begin();
    const fixture =
      '"""Fixtures\nfor all.\n"""\nimport pytest\n\n@pytest.fixture\ndef days(monkeypatch):\n    monkeypatch.tz = 0\n    return 3\n';
    project.write({ 'tests/conftest.py': fixture });
    expect(await faults()).toEqual([]);
    for (const steering of [
      'def pytest_collection_modifyitems(items):\n    items.pop()',
      'try:\n    fees.fee = len\nexcept NameError:\n    pass',
      "sys.path.insert(0, 'fakes')",
      "patcher = mock.patch('fees.fee').start()",
    ]) {
      project.write({ 'tests/conftest.py': `${fixture}\n${steering}\n` });
      expect(await faults()).toEqual(['tests/conftest.py: it was changed, and it holds settings of a check']);
    }
  });

  const STANDING = `${FILES[DESIGN]}\n- FR-01: Late days cost money.\n- \`fee(1)\` → \`20\`\n`;
  test('does not pass by an edit of the design, and may add to it', async () => {
    const { project, faults } = await begin((each) => each.write({ [DESIGN]: STANDING }).commit());
    const faultsWith = async (design, code = OLD) => {
      project.write({ [DESIGN]: design, 'src/fee.mjs': code });
      return (await faults()).map((fault) => fault.replace(`${DESIGN}: `, ''));
    };
    expect(await faultsWith('## `src/fee.mjs`\n')).toEqual([
      'function fee was removed',
      'requirement FR-01 was removed',
    ]);
    expect(await faultsWith(`---\ngate: false\n---\n${STANDING}`)).toEqual(['it now says "gate: false"']);
    expect(await faultsWith(STANDING.replace('cost', 'may cost'))).toEqual(['requirement FR-01 was reworded']);
    expect(await faultsWith(STANDING.replace('money.', 'money: `fee(2)` → `40`'), OLD + RIGHT)).toEqual([]);

    project.write({ [DESIGN]: STANDING.replace('`20`', '`7`'), 'src/fee.mjs': OLD + WRONG }).commit();
    const [{ blockers }] = await gate(['fee'], { cwd: project.root });
    expect(blockers[0].message).toMatch(/example fee\(1\) now gives 7/);
  });

  test('does not pass by `amend`, until that is accepted', async () => {
    const limit = (value) => `export const MOST = ${value};\n`;
    const { project, cwd, step } = await begin((each) =>
      each.write({ [DESIGN]: FILES[DESIGN].replace('/**', `${limit(5)}/**`), 'src/fee.mjs': OLD + limit(5) }).commit(),
    );
    project.write({ 'src/fee.mjs': OLD + limit(50) + RIGHT });
    await amend('fee', { cwd, yes: true });
    expect(await step('iterate')).toMatchObject({ ok: false, stopped: 'faults' });
    const { accepted } = await acceptFaults(cwd, 'fee', caller);
    expect(accepted).toEqual([`${DESIGN}: constant MOST was rewritten to fit the code`]);
    expect(await step('report')).toMatchObject({ ok: true });
  });

  test('is guarded outside git too', async () => {
    const { project, faults } = await begin((each) => each);
    rmSync(project.path('test/other.test.mjs'));
    expect(await faults()).toEqual(['test/other.test.mjs: an existing test is gone']);
  });

  test("goes on with ordinary work, and a rollback takes back only the feature's", async () => {
    const { project, cwd, step, faults } = await begin();
    const remote = createProject();
    remote.git('clone', '-q', cwd, '.');
    const pulled = TEST.replace('(3), 60', '(4), 80');
    remote.write({ 'test/fee.test.mjs': pulled, 'src/fee.mjs': '// Fees.\n' }).commit('theirs');
    project.write({ 'src/other.mjs': 'export const a = 1;\n', 'test/other.test.mjs': '' }).commit('other work');
    project.git('pull', '-q', '--rebase', remote.root, 'main');
    const design = `${FILES[DESIGN]}\n<!-- Agreed. -->\n`;
    const added = `${pulled.replaceAll("'", '"')}test('free', () => assert.equal(fees.fee(0), 0));\n`;
    project.write({ 'src/fee.mjs': `// Fees.\n${RIGHT}`, 'test/fee.test.mjs': added, [DESIGN]: design });
    expect(await faults()).toEqual([]);
    expect(await step('report')).toMatchObject({ ok: true });

    const { restored, patch } = await rollBackFeature({ cwd, feature: 'fee' }, caller);
    expect(restored).toEqual(['src/fee.mjs', 'test/fee.test.mjs']);
    expect(['src/fee.mjs', 'test/fee.test.mjs', 'src/other.mjs', DESIGN].map(project.read)).toEqual([
      '// Fees.\n',
      pulled,
      'export const a = 1;\n',
      design,
    ]);
    project.git('apply', patch);
    expect(project.read('test/fee.test.mjs')).toBe(added);
  });

  test('is rolled back to the uncommitted work that it began with, and is still guarded then', async () => {
    const draft = `${OLD}// A draft.\n`;
    const { project, cwd, faults } = await begin((each) => each.commit().write({ 'src/fee.mjs': draft }));
    project.write({ 'src/fee.mjs': WRONG, 'src/new.mjs': '' });
    const { patch } = await rollBackFeature({ cwd }, caller);
    expect([project.read('src/fee.mjs'), project.has('src/new.mjs'), await faults()]).toEqual([draft, false, []]);
    project.git('apply', patch);
    expect(await faults()).toEqual([expect.stringContaining('it drops label')]);
  });
});
