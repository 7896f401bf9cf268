import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCycle } from '../../src/cycle/cycle.ts';
import { answer, cycle, gate, review } from '../../src/index.ts';
import { withProjectLock } from '../../src/project/project-lock.ts';
import { SCHEMAS } from '../../src/schemas.ts';
import { createCaller } from '../../src/system/caller.ts';
import { build, fenced, TEST_IMPORTS, testsOnlyIn } from '../agent/declarations/harness.ts';
import { startModelServer } from '../support/model-server.ts';
import { createProject } from '../support/project.ts';

const DESIGN_PATH = 'docs/02-design/features/feature.design.md';
const REPORT = 'docs/04-report/features/feature.report.md';
const ESM = { 'package.json': '{ "type": "module" }' };
const designOf = (...lines) => `# Fines\n\n## \`src/fines.js\`\n\n${lines.join('\n')}\n`;
const RULE = '- `fine(days)`: 20 cents a day, up to a ceiling.\n  - `fine(3)` → `60`';
const FINE = designOf(RULE);
const fineAs = (value) => `function fine(days) {\n  return ${value};\n}`;
const [UNCAPPED, CAPPED] = [fineAs('days * 20'), fineAs('Math.min(days * 20, 500)')];
/** Without the one that is asked only of an author who is being asked anyway. */
const pressing = ({ questions = [] }) => questions.filter(({ reason }) => reason !== 'unusual');
const questionsOf = ({ features: [verdict] }) => pressing(verdict).map(({ call, results }) => [call, ...results]);

describe('with examples and no tests', () => {
  test('the examples judge the samples, and are shown once', async () => {
    const built = await build(FINE, ESM, { fine: [fineAs('days + 20'), UNCAPPED] });
    expect(built.outcomes).toEqual(['fine: fails 1 of 1 test', 'fine: passes 1 test']);
    expect(built.prompts.fine.match(/.*fine\(3\).*/g)).toEqual(['assert.deepEqual(fine(3), 60);']);
    expect(built.verdict).toMatchObject({ passed: true, proven: true });
  });

  test('a function that is met and fails its example is rewritten, and keeps those that held', async () => {
    const design = `${FINE}  - \`fine(40)\` → \`500\`\n`;
    const files = { ...ESM, 'src/fines.js': `export ${UNCAPPED}\n` };
    const built = await build(design, files, { fine: [fineAs('days * 12.5'), CAPPED] });
    expect(built.outcomes).toEqual(['fine: it breaks the example "fine(3)"', 'fine: passes 2 tests']);
    expect(built.verdict.passed).toBe(true);
  });
});

describe('samples that pass and disagree', () => {
  /** The project as a run leaves it that has asked about each of these functions. */
  function createAsked(names = ['fine']) {
    const written = names.map((name) => ({
      ...{ name, file: 'src/fines.js', assertions: 1, rivals: [fenced(CAPPED)] },
      questions: [
        { call: `${name}(30)`, results: ['600', '500'], reason: 'disagreement', item: `function:${name}@fines.js` },
      ],
    }));
    return createProject({
      ...ESM,
      [DESIGN_PATH]: designOf(...names.map((name) => RULE.replaceAll('fine', name))),
      'src/fines.js': names.map((name) => `export ${UNCAPPED.replace('fine', name)}\n`).join(''),
      '.pdca/features/feature.json': JSON.stringify({ version: 1, phase: 'do', written }),
    });
  }

  test('are tried on a value that the design quotes', async () => {
    const design = designOf('- `fine(role)`: 20, but 0 for "staff".\n  - `fine(\'guest\')` → `20`');
    const fine = ["role === 'Staff' ? 0 : 20", "role === 'staff' ? 0 : 20"].map((value) =>
      fineAs(value).replace('days', 'role'),
    );
    const { verdict } = await build(design, ESM, { fine });
    expect(verdict.questions[0]).toMatchObject({ call: "fine('staff')", results: ['20', '0'] });
  });

  test('stop the run with a question, even with --yes', async () => {
    const { project, step, written } = await build(FINE, ESM, { fine: [UNCAPPED, CAPPED] }, { yes: true });
    const result = await step('run');
    expect(result).toMatchObject({ ok: false, stopped: 'unproven', next: 'pdca answer feature' });
    expect(questionsOf(result)).toEqual([['fine(30)', '600', '500']]);
    expect(written()[0].rivals).toEqual([expect.stringContaining('Math.min')]);
    expect(project.read('src/fines.js')).toContain(UNCAPPED);
    expect(project.has(REPORT)).toBe(false);
    expect(SCHEMAS.result.parse({ ok: false, command: 'run', result }).result.features[0].questions).toHaveLength(1);
  });

  test('no review gets past the question', async () => {
    const evidence = [{ file: 'src/fines.js', quote: 'days * 20' }];
    const answers = [{ id: 'function:fine@fines.js', status: 'met', reason: 'it does', evidence }];
    const { features } = await review('feature', { cwd: createAsked().root, answers });
    expect(features).toMatchObject([{ passed: false, built: true, proven: false }]);
  });

  test('at a terminal, an answer becomes an example, and the rival that meets it takes over', async () => {
    const [project, server] = [createAsked(), await startModelServer()];
    const [typed, asked, events] = [['five hundred', '500', 'either'], [], []];
    const caller = createCaller({
      ask: async (question) => typed[asked.push(question) - 1],
      emit: (event) => events.push(event),
    });
    const result = await runCycle('run', 'feature', { cwd: project.root, url: server.url }, caller);
    expect(asked.slice(0, 2)).toEqual(Array(2).fill({ call: 'fine(30)', results: ['600', '500'] }));
    expect(events).toContainEqual(expect.objectContaining({ message: 'five hundred is no result.' }));
    expect(result).toMatchObject({ ok: true, stopped: 'passed', features: [{ proven: true }] });
    expect(project.read(DESIGN_PATH)).toBe(`${FINE}  - \`fine(30)\` → \`500\`\n`);
    expect(project.read('src/fines.js')).toContain(CAPPED);
  });

  test.each(['600', 'either'])('the answer %s leaves the code as it is, and needs no model', async (result) => {
    const project = createAsked();
    const cwd = project.root;
    expect(await answer('feature', 'fine( 30 )', result, { cwd })).toMatchObject({
      needsRewrite: false,
      questions: [],
    });
    expect((await cycle('run', 'feature', { cwd })).ok).toBe(true);
    expect(project.read(DESIGN_PATH).includes('fine(30)')).toBe(result !== 'either');
  });

  test('"either" is remembered when the function is written again', async () => {
    const state = JSON.stringify({ version: 1, phase: 'do', answered: [{ call: 'fine(30)', either: true }] });
    const built = await build(FINE, { ...ESM, '.pdca/features/feature.json': state }, { fine: [UNCAPPED, CAPPED] });
    expect(pressing(built.verdict)).toEqual([]);
  });

  test('the likeliest fault is asked about first, in whichever function it is', async () => {
    const project = createAsked(['one', 'two']);
    const state = JSON.parse(project.read('.pdca/features/feature.json'));
    const [{ questions }] = state.written;
    questions.push({ ...questions[0], call: 'one(40)', doubt: 0.3 });
    project.write({ '.pdca/features/feature.json': JSON.stringify(state) });
    const result = await answer('feature', 'one(30)', '600', { cwd: project.root });
    expect(result.questions.map(({ call }) => call)).toEqual(['two(30)', 'one(40)']);
  });

  test('unusual calls do not crowd out a question that stops the run', async () => {
    const project = createAsked(['a', 'b', 'c', 'd', 'e']);
    const state = JSON.parse(project.read('.pdca/features/feature.json'));
    for (const { name, questions } of state.written)
      Object.assign(
        questions[0],
        name === 'e' ? { reason: 'dissent', doubt: 0.02 } : { reason: 'unusual', doubt: 0.04 },
      );
    project.write({ '.pdca/features/feature.json': JSON.stringify(state) });
    expect(questionsOf({ features: await gate([], { cwd: project.root }) })).toEqual([['e(30)', '600', '500']]);
  });

  test('a run asks at most four, and the rest wait their turn', async () => {
    const asked = [];
    const caller = createCaller({ ask: async ({ call }) => void asked.push(call) });
    const cwd = createAsked(['one', 'two', 'three', 'four', 'five']).root;
    const [verdict] = (await runCycle('run', 'feature', { cwd }, caller)).features;
    expect([asked.length, verdict.questions.length, verdict.unproven.length]).toEqual([4, 4, 5]);
  });

  test('after four answers a precaution stops nothing, and is named until it is answered', async () => {
    const project = createAsked(['one', 'two', 'three', 'four', 'five']);
    const cwd = project.root;
    const state = JSON.parse(project.read('.pdca/features/feature.json'));
    state.written[4].questions[0].reason = 'edge';
    project.write({ '.pdca/features/feature.json': JSON.stringify(state) });
    for (const name of ['one', 'two', 'three', 'four']) await answer('feature', `${name}(30)`, '600', { cwd });
    const { ok, features } = await cycle('run', 'feature', { cwd });
    expect([ok, features[0].notes]).toEqual([true, [expect.stringContaining('gave `600` for `five(30)`')]]);
    expect(project.read(REPORT)).toContain('five(30)');
    await answer('feature', 'five(30)', '600', { cwd });
    expect((await gate([], { cwd }))[0].notes).toEqual([]);
  });

  test('a method is asked about after the lines that a test leads up to it with', async () => {
    const design = designOf(fenced('export class Tally {\n  constructor();\n  add(word);\n  count();\n}', 'js'));
    const test = `${TEST_IMPORTS}import { Tally } from '../src/fines.js';

const pear = 'pear';
test('counts', () => {
  const tally = new Tally();
  tally.add(pear);
  assert.equal(tally.count(), 1);
});
`;
    const { project, verdict } = await build(
      design,
      { ...testsOnlyIn('test/fines.test.js'), 'test/fines.test.js': test },
      {
        constructor: 'constructor() {\n  this.words = [];\n}',
        add: 'add(word) {\n  this.words.push(word);\n}',
        count: ['this.words.length', 'new Set(this.words).size'].map((value) => `count() {\n  return ${value};\n}`),
      },
    );
    const call = "const tally = new Tally(); tally.add('pear'); tally.add('raep'); tally.add('pear'); tally.count()";
    expect(pressing(verdict)).toMatchObject([{ call, results: ['3', '2'] }]);
    expect(await answer('feature', call, '2', { cwd: project.root })).toMatchObject({ needsRewrite: true });
    expect(project.read(DESIGN_PATH)).toContain("tally.add('pear');\ntally.count(); // → 2\n```");
  });
});

describe('a capable model', () => {
  /** It writes its code in the tool loop, and every further reply is the rival. */
  async function run(design, code, rival) {
    const project = createProject({ ...ESM, [DESIGN_PATH]: design, 'pdca.yaml': '' });
    const write = {
      toolCalls: [{ name: 'write_file', arguments: { path: 'src/fines.js', content: `export ${code}\n` } }],
    };
    const server = await startModelServer([write, 'Done.', fenced(rival)]);
    const result = await cycle('run', 'feature', { cwd: project.root, url: server.url, capable: true });
    return { project, server, result };
  }

  test('is asked about where a rival disagrees, and its code stays', async () => {
    const { project, result } = await run(FINE, UNCAPPED, CAPPED);
    expect([result.stopped, questionsOf(result)]).toEqual(['unproven', [['fine(30)', '600', '500']]]);
    expect(project.read('src/fines.js')).toBe(`export ${UNCAPPED}\n`);
  });

  test('is asked about where a rival differs only on an extreme', async () => {
    const { result } = await run(FINE, UNCAPPED, fineAs('days < 0 ? 0 : days * 20'));
    expect(result.features[0].questions).toMatchObject([
      { call: expect.stringContaining('fine(-'), reason: 'dissent' },
    ]);
  });

  test('passes with no precaution when three rivals agree', async () => {
    const { server, result } = await run(FINE, CAPPED, CAPPED);
    expect([result.stopped, result.features[0].questions, server.requests.length]).toEqual(['passed', undefined, 5]);
  });

  test('is asked about a function with nothing behind it', async () => {
    const { result } = await run(designOf('- `fine(days)`: 20 cents a day.'), UNCAPPED, UNCAPPED);
    expect(result.features[0].questions).toMatchObject([{ reason: 'untested' }]);
  });
});

test('a method that the design gives without its class is not shown its own failed code after an answer', async () => {
  const design = designOf('New methods of `Tally`:\n\n1. `count()` is the number of different words.');
  const files = {
    ...testsOnlyIn('test/fines.test.js'),
    'src/fines.js': 'export class Tally {\n  words = [];\n\n  add(word) {\n    this.words.push(word);\n  }\n}\n',
    'test/fines.test.js': `${TEST_IMPORTS}import { Tally } from '../src/fines.js';
test('counts', () => {
  const tally = new Tally();
  tally.add('pear');
  assert.equal(tally.count(), 1);
});
`,
  };
  const [all, distinct] = ['this.words.length', 'new Set(this.words).size'].map(
    (value) => `count() {\n  return ${value};\n}`,
  );
  const { project, server, step } = await build(design, files, { count: [all, all, all, all, distinct] });
  await answer('feature', "const tally = new Tally(); tally.add('a'); tally.add('a'); tally.count()", '1', {
    cwd: project.root,
  });
  await step('iterate');
  expect(project.read('src/fines.js')).toContain('new Set');
  expect(server.requests.at(-1).prompt).not.toContain('old version');
});

test('after an answer, the method that was asked about is rewritten first, and never its class', async () => {
  const design = designOf(
    '### `new Tally()`\n\nStarts empty.\n\n### `add(word)`\n\nKeeps it, but not if it is there already.\n\n### `count()`\n\nHow many.',
  );
  const files = {
    ...testsOnlyIn('test/fines.test.js'),
    'test/fines.test.js': `${TEST_IMPORTS}import { Tally } from '../src/fines.js';
test('keeps', () => {
  const tally = new Tally();
  tally.add('pear');
  assert.deepEqual(tally.words, ['pear']);
});
test('counts', () => {
  const tally = new Tally();
  tally.add('pear');
  assert.equal(tally.count(), 1);
});
`,
  };
  const addAs = (condition) => `add(word) {\n  ${condition}this.words.push(word);\n}`;
  const { project, verdict, asked, step } = await build(design, files, {
    constructor: 'constructor() {\n  this.words = [];\n}',
    add: [...Array(4).fill(addAs('')), addAs('if (!this.words.includes(word)) ')],
    count: 'count() {\n  return this.words.length;\n}',
  });
  const [{ call }] = verdict.questions;
  const words = new Set(call.match(/(?<=add\(')\w+/g));
  await answer('feature', call, call.endsWith('count()') ? String(words.size) : JSON.stringify([...words]), {
    cwd: project.root,
  });
  const before = asked.length;
  await step('iterate');
  expect(new Set(asked.slice(before))).toEqual(new Set(['add']));
  expect(project.read('src/fines.js')).toContain('includes');
});

test('such a method needs proof like any other that the agent wrote', async () => {
  const project = createProject({
    ...ESM,
    [DESIGN_PATH]: designOf('New methods of `Tally`:\n\n1. `count()` is the number of words.'),
    'src/fines.js': 'export class Tally {\n  count() {\n    return this.words.length;\n  }\n}\n',
    '.pdca/features/feature.json': JSON.stringify({
      version: 1,
      phase: 'do',
      written: [{ name: 'Tally.count', file: 'src/fines.js', assertions: 0 }],
    }),
  });
  expect(await gate([], { cwd: project.root })).toMatchObject([{ built: true, passed: false }]);
});

describe('samples that agree', () => {
  test('a function with nothing behind it gets a question, and the answer proves it', async () => {
    const design = designOf('- `fine(days)`: 20 cents a day.');
    const { project, verdict } = await build(design, ESM, { fine: UNCAPPED });
    expect(verdict).toMatchObject({
      passed: false,
      questions: [{ call: 'fine(12)', results: ['240'], reason: 'untested' }],
    });
    await answer('feature', 'fine(12)', '240', { cwd: project.root });
    expect(await gate([], { cwd: project.root })).toMatchObject([{ passed: true, proven: true }]);
  });

  test('a case that the design names and nothing tries is asked about', async () => {
    const design = FINE.replace('ceiling.', 'ceiling. Negative days are refused.');
    const { verdict } = await build(design, ESM, { fine: CAPPED });
    expect(verdict.questions[0]).toMatchObject({ call: 'fine(-1)', results: ['-20'], reason: 'edge' });
  });

  test('a case whose result the design gives, as the code does, is not asked about', async () => {
    const design = FINE.replace('ceiling.', 'ceiling. Negative days throw a RangeError.');
    const strict = UNCAPPED.replace('  return', "  if (days < 0) throw new RangeError('early');\n  return");
    const { verdict } = await build(`${design}  - \`fine(0)\` → \`0\`\n`, ESM, { fine: strict });
    expect([verdict.questions, verdict.passed]).toEqual([undefined, true]);
  });

  test('a boundary that nothing tries is asked about, and the near miss that meets the answer needs no sample', async () => {
    const design = designOf('- `fine(days)`: 50 once a week is over.\n  - `fine(3)` → `0`\n  - `fine(9)` → `50`');
    const { project, verdict, step } = await build(design, ESM, { fine: fineAs('days >= 7 ? 50 : 0') });
    expect(verdict.questions).toMatchObject([{ call: 'fine(7)', results: ['50'], reason: 'near-miss' }]);
    await answer('feature', 'fine(7)', '0', { cwd: project.root });
    expect(questionsOf(await step('run'))).toEqual([]);
    expect(project.read('src/fines.js')).toBe(`export ${fineAs('days > 7 ? 50 : 0')}\n`);
  });

  test('a branch that no test enters is asked about, with values like the known ones', async () => {
    const design = designOf(
      '- `fine(from, end)`: the hours between. If the end is before, over midnight.\n  - `fine(9, 17)` → `8`',
    );
    const fine = 'function fine(from, end) {\n  if (end < from) return from;\n  else return end - from;\n}';
    const { verdict } = await build(design, ESM, { fine });
    expect(verdict.questions.map(({ call }) => call)).toContain('fine(18, 17)');
  });

  test('a list that the design sorts is given in another order', async () => {
    const design = designOf(
      "- `late(names)`: those with a star, sorted.\n  - `late(['a*', 'b', 'c*'])` → `['a*', 'c*']`",
    );
    const late = "function late(names) {\n  return names.filter((name) => name[1] === '*');\n}";
    const [question] = (await build(design, ESM, { late })).verdict.questions;
    expect(question).toMatchObject({ reason: 'edge', results: [expect.stringMatching(/'c\*', 'a\*'/)] });
  });

  test('an unusual call stops no run by itself', async () => {
    const design = designOf('- `total(days)`: their sum.\n  - `total([1, 2])` → `3`');
    const built = await build(design, ESM, {
      total: 'function total(days) {\n  return days.reduce((a, b) => a + b, 0);\n}',
    });
    expect(built.written()[0].questions[0].reason).toBe('unusual');
    expect([built.verdict.questions, built.verdict.passed]).toEqual([undefined, true]);
  });

  test('code that no rival agrees with is asked about, however many answers there have been', async () => {
    const design = designOf('- `total(days)`: their sum.\n  - `total([1, 2])` → `3`');
    const total = ['days.reduce((a, b) => a + b, 0)', '0'].map(
      (value) => `function total(days) {\n  return ${value};\n}`,
    );
    const { project, verdict } = await build(design, ESM, { total });
    expect([verdict.questions[0].reason, verdict.passed]).toEqual(['unconfirmed', false]);
    for (const days of [4, 5, 6, 7])
      await answer('feature', `total([${days}, 90])`, `${days + 90}`, { cwd: project.root });
    expect((await gate([], { cwd: project.root }))[0].questions).toEqual([verdict.questions[0]]);
  });

  test("code that holds a part of an example's input is asked about another", async () => {
    const design = designOf("- `isLate(loan)`: whether it is overdue.\n  - `isLate('due-june')` → `true`");
    const { verdict } = await build(design, ESM, {
      isLate: "function isLate(loan) {\n  return loan.endsWith('-june');\n}",
    });
    expect(verdict.questions[0]).toMatchObject({ call: expect.not.stringContaining('-june'), reason: 'edge' });
  });

  test('code that changes its argument is asked about that, and the answer refuses it', async () => {
    const design = designOf('- `ranked(days)`: a copy, the largest first.\n  - `ranked([1, 2])` → `[2, 1]`');
    const ranked = 'function ranked(days) {\n  return days.sort((a, b) => b - a);\n}';
    const { project, verdict } = await build(design, ESM, { ranked });
    const call = 'const days = [1, 2]; [ranked(days), days]';
    expect(verdict.questions[0]).toMatchObject({
      call,
      results: ['[[2, 1], [2, 1]]', '[[2, 1], [1, 2]]'],
      reason: 'edge',
    });
    expect(await answer('feature', call, '[[2, 1], [1, 2]]', { cwd: project.root })).toMatchObject({
      needsRewrite: true,
    });
  });

  test('code that needs a list where the design takes any iterable is asked about an iterator', async () => {
    const design = '# Fines\n\n## `fines.py`\n\n- `latest(iterable)`: the last one.\n  - `latest([1, 2])` → `2`\n';
    const { verdict } = await build(design, {}, { latest: 'def latest(iterable):\n    return iterable[-1]' });
    expect(verdict.questions[0]).toMatchObject({ call: 'latest(iter([1, 2]))', results: ['raises TypeError', '2'] });
  });

  test('a field that the design names and no example looks at is looked at', async () => {
    const members = '  // `days` lists the days of each loan.\n  constructor();\n  lend(length);\n  count();';
    const example = 'const desk = new Desk();\ndesk.lend(3);\ndesk.count(); // → 1';
    const { verdict } = await build(
      designOf(fenced(`export class Desk {\n${members}\n}`, 'js'), fenced(example, 'js')),
      ESM,
      {
        constructor: 'constructor() {\n  this.days = [];\n}',
        lend: 'lend(length) {\n  this.days.push({ length });\n}',
        count: 'count() {\n  return this.days.length;\n}',
      },
    );
    expect(verdict.questions[0]).toMatchObject({ call: expect.stringMatching(/desk\.days$/), reason: 'edge' });
  });

  test('code that crashes on a name that it does not know is asked about one', async () => {
    const design = designOf("- `fine(loan)`: 20 for a book, and 5 for the rest.\n  - `fine('1 book')` → `20`");
    const fine = 'function fine(loan) {\n  return { book: [20] }[loan.slice(2)].at(0);\n}';
    const { verdict } = await build(design, ESM, { fine });
    expect(verdict.questions).toContainEqual(
      expect.objectContaining({ call: "fine('1 other')", results: ['throws TypeError'], reason: 'edge' }),
    );
  });

  test('a limit that the code lacks is tried as a result', async () => {
    const design = designOf('- `fine(days)`: 20 cents a day, at least 50.\n  - `fine(3)` → `60`');
    const { verdict } = await build(design, ESM, { fine: UNCAPPED });
    expect(verdict.questions[0]).toMatchObject({ call: 'fine(1)', results: ['20'], reason: 'edge' });
  });

  test('a fraction is asked about where the design rounds', async () => {
    const design = designOf('- `fine(days)`: a cent for each two days, rounded down.\n  - `fine(4)` → `2`');
    const { verdict } = await build(design, ESM, { fine: fineAs('days / 2') });
    expect(verdict.questions).toMatchObject([{ call: 'fine(5)', results: ['2.5'], reason: 'edge' }]);
  });

  test('a check that the design does not ask for is asked about', async () => {
    const strict = UNCAPPED.replace('  return', "  if (days > 20) throw new RangeError('late');\n  return");
    const { verdict } = await build(FINE, ESM, { fine: strict });
    expect(verdict.questions[0]).toMatchObject({ results: ['throws RangeError'], reason: 'edge' });
  });

  test('an amount that the design refuses is tried with too much', async () => {
    const design = designOf(
      '- `pay(credit, due)`: what is left. Throws if more than that is due.\n  - `pay(50, 20)` → `30`',
    );
    const { verdict } = await build(design, ESM, { pay: 'function pay(credit, due) {\n  return credit - due;\n}' });
    expect(verdict.questions[0]).toMatchObject({ results: [expect.stringMatching(/^-/)], reason: 'edge' });
  });

  test('one call tries all the cases that the design names, where they go together', async () => {
    const design = designOf(
      "- `tags(text)`: its words, in lower case. Empty ones are dropped.\n  - `tags('a,b')` → `['a', 'b']`",
    );
    const { verdict } = await build(design, ESM, { tags: "function tags(text) {\n  return text.split(',');\n}" });
    expect(verdict.questions[0].call).toMatch(/^(?=.*,,).*[AB]/);
  });

  test('an optional parameter that no example gives is given', async () => {
    const design = designOf('- `fine(days, most = 900)`: 20 cents a day, up to `most`.\n  - `fine(3)` → `60`');
    const { verdict } = await build(design, ESM, { fine: UNCAPPED.replace('(days)', '(days, most = 900)') });
    expect(verdict.questions[0]).toMatchObject({ call: expect.stringMatching(/^fine\(\d+, \d+\)/), reason: 'edge' });
  });

  test('a call that does not end leaves the others to be asked', async () => {
    const endless = UNCAPPED.replace('  return', '  while (days === 30);\n  return');
    const { verdict } = await build(FINE.replace('a ceiling', '500'), ESM, { fine: endless });
    expect(verdict.questions[0].reason).toBe('edge');
  });

  test('a rival that fails an example, differs by rounding noise or crashes raises no question', async () => {
    const rivals = ['days * 21', 'days / 10 * 0.1 * 100 * 20', 'days > 5 ? days.a.b : days * 20'].map(fineAs);
    const { events, verdict } = await build(FINE, ESM, { fine: [UNCAPPED, ...rivals] });
    expect(events.flatMap(({ type, outcome }) => (type === 'rival' ? outcome : []))).toEqual([
      'it fails a test',
      'passes too, and agrees',
    ]);
    expect(verdict.passed).toBe(true);
  });

  test('a result that depends on chance is not asked for', async () => {
    const lucky = fineAs('days === 3 ? days * 20 : Math.random()');
    expect((await build(FINE, ESM, { fine: [lucky, UNCAPPED] })).verdict.questions).toBeUndefined();
  });

  test('`proof: none` draws no rival', async () => {
    const built = await build(FINE, { ...ESM, 'pdca.yaml': 'proof: none\n' }, { fine: [UNCAPPED, CAPPED] });
    expect([built.asked, built.verdict.passed]).toEqual([['fine'], true]);
  });
});

describe('pdca answer', () => {
  const createFines = (design = FINE) => createProject({ ...ESM, [DESIGN_PATH]: design });
  const EXAMPLE = '- `fine(30)` → `500`';
  const BLOCK = fenced('export function fine(days);', 'js');

  test.each([
    [
      '- `fine(days)`: a fine\n  for being late.\n- Next.',
      `- \`fine(days)\`: a fine\n  for being late.\n  ${EXAMPLE}\n- Next.`,
    ],
    ['1. `fine(days)`: a fine.\n\nNext.', `1. \`fine(days)\`: a fine.\n   ${EXAMPLE}\n\nNext.`],
    [`${BLOCK}\nNext.`, `${BLOCK}\n\n${EXAMPLE}\n\nNext.`],
    [`${BLOCK}\n\n- \`fine(1)\` → \`20\`\n\n## Next`, `${BLOCK}\n\n- \`fine(1)\` → \`20\`\n${EXAMPLE}\n\n## Next`],
    ['### `fine(days)`\n\nA fine.\n\n### Next', `### \`fine(days)\`\n\nA fine.\n\n${EXAMPLE}\n\n### Next`],
    [
      '| Function | Does |\n|---|---|\n| `fine(days)` | A fine |',
      `| Function | Does |\n|---|---|\n| \`fine(days)\` | A fine |\n\n${EXAMPLE}`,
    ],
  ])('writes under the function in %j', async (before, after) => {
    const project = createFines(designOf(before));
    await answer('feature', 'fine(30)', '500', { cwd: project.root });
    expect(project.read(DESIGN_PATH)).toBe(designOf(after));
  });

  test.each([
    ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
    ['CRLF', (text) => Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ])('keeps %s', async (name, encode) => {
    const project = createFines();
    const [path, design] = [join(project.root, DESIGN_PATH), designOf('- `fine(days)`: déjà vu.')];
    writeFileSync(path, encode(design));
    await answer('feature', 'fine(-1)', 'raises RangeError', { cwd: project.root });
    expect(readFileSync(path), name).toEqual(encode(`${design}  - \`fine(-1)\` throws RangeError\n`));
  });

  test.each([
    ['fine(days)', '1', 'would not be read as an example'],
    ['fine(1 +', '1', 'is no call'],
    ['process.exit(1)', '1', 'is no call'],
    ['fine(1)', 'twenty', 'is no result'],
    ['fine(1)', '', 'Nothing is no result'],
    ['fine(1)', '20\n# Heading', 'is no result'],
    ['fine(3)', '61', 'already says'],
  ])('refuses %s → %j, and changes nothing', async (call, result, message) => {
    const project = createFines();
    await expect(answer('feature', call, result, { cwd: project.root })).rejects.toThrow(message);
    expect(project.read(DESIGN_PATH)).toBe(FINE);
  });

  test('an error is that of the method which was asked about, and not of the look after it', async () => {
    const call = 'const tank = new Tank(); tank.drain(5); tank.level';
    const questions = [{ call, results: ['0'], reason: 'edge', item: 'function:Tank.drain@fines.js' }];
    const tankWith = (body) => `export class Tank {\n  level = 0;\n  drain(litres) {\n    ${body}\n  }\n}\n`;
    const project = createFines(designOf(fenced('export class Tank {\n  drain(litres);\n}', 'js')));
    const written = [{ name: 'Tank.drain', file: 'src/fines.js', assertions: 1, questions }];
    project.write({
      'src/fines.js': tankWith('this.level = Math.max(0, this.level - litres);'),
      '.pdca/features/feature.json': JSON.stringify({ version: 1, phase: 'do', written }),
    });
    const cwd = project.root;
    expect(await answer('feature', call, 'throws RangeError', { cwd })).toMatchObject({
      needsRewrite: true,
      questions: [],
    });
    project.write({ 'src/fines.js': tankWith("if (litres > this.level) throw new RangeError('dry');") });
    expect(await gate([], { cwd })).toMatchObject([{ passed: true }]);
  });

  test('text stays text', async () => {
    const project = createFines();
    const cwd = project.root;
    await answer('feature', 'fine("`a`  <!-- if")', '"`\\n# b"', { cwd });
    project.write({ 'src/fines.js': `export ${CAPPED}\n` });
    const [{ items }] = await gate([], { cwd });
    expect(items.filter(({ kind }) => kind === 'example').map(({ status }) => status)).toEqual(['met', 'gap']);
  });

  test('is refused from inside an attempt', async () => {
    const cwd = createFines().root;
    const inside = withProjectLock(cwd, createCaller(), () => answer('feature', 'fine(30)', '500', { cwd }));
    await expect(inside).rejects.toMatchObject({ code: 'busy' });
  });
});
