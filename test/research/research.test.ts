import { readdirSync, rmSync, utimesSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hashOf } from '../../src/research/observations.ts';
import { readBrief, recall } from '../../src/research/recall.ts';
import { research } from '../../src/research/research.ts';
import { startModelServer } from '../support/model-server.ts';
import { createProject } from '../support/project.ts';
import { call, recordingCaller, setUserSettings } from './support.ts';

const FILES = {
  'src/session.js': '// Sessions expire.\nexport const SESSION_SECONDS = 900;\n',
  'src/clock.js': 'export const now = () => Date.now();\n',
  'src/cron.js': 'schedule(sweep);\n',
  'lib/colors.js': 'export const red = 1;\n',
};
const REPLY =
  'After 900 seconds (src/session.js:2).\nEvidence:\n- src/session.js:2 sets it\nGaps:\n- Renewal is unclear.';
const STEPS = [
  call('read_file', { path: 'src/clock.js' }),
  call('grep', { pattern: 'sweep' }),
  call('read_file', { path: 'later.js' }),
  REPLY,
];

async function setUp(script = (_, index) => STEPS[index % STEPS.length], serverOptions = {}) {
  const project = createProject(FILES);
  const server = await startModelServer(script, serverOptions);
  const caller = recordingCaller();
  const run = (request = {}, root = project.root) =>
    research(root, { question: 'When do sessions expire?', model: { url: server.url }, ...request }, caller);
  return { project, server, caller, run };
}

test('a brief has an answer, evidence from the disk and gaps, and its trajectory is kept', async () => {
  const { project, run } = await setUp();
  const brief = await run();
  expect(brief).toMatchObject({
    answer: 'After 900 seconds (src/session.js:2).',
    scope: 'code',
    reused: false,
    fresh: true,
  });
  expect(brief.evidence).toEqual([{ file: 'src/session.js', line: 2, text: 'export const SESSION_SECONDS = 900;' }]);
  expect(brief.gaps).toEqual(['Renewal is unclear.']);
  const trajectory = project.read(`.pdca/briefs/${brief.id}.jsonl`).trim().split('\n').map(JSON.parse);
  expect(trajectory.map(({ type }) => type).join(' ')).toBe('task reply tool reply tool reply tool reply');
});

test('it is reused with no word to the server, after unrelated changes too, until --fresh', async () => {
  const { project, server, run } = await setUp();
  const { id } = await run();
  const requests = server.paths.length;
  project.write({
    'lib/colors.js': 'export const red = 2;\n',
    'lib/new.js': '// Nothing.\n',
    'src/clock.js': FILES['src/clock.js'],
  });
  expect(await run({ question: ' when do  sessions expire' })).toMatchObject({ id, reused: true });
  expect(server.paths.length).toBe(requests);
  expect(await run({ fresh: true })).toMatchObject({ reused: false });
  expect(await run({ paths: ['src'] })).toMatchObject({ reused: false });
  expect(await run({}, createProject(FILES).root)).toMatchObject({ reused: false });
});

test.each([
  ['a file that it read', { 'src/clock.js': 'export const now = () => 0;\n' }, 'src/clock.js changed'],
  ['a file that it cited', { 'src/session.js': `${FILES['src/session.js']}\n` }, 'src/session.js changed'],
  ['a file that it missed', { 'later.js': '' }, 'later.js changed'],
  ['a match of its grep', { 'src/cron.js': '\n' }, 'the matches of /sweep/ changed'],
  ['a new file that its grep matches', { 'lib/job.js': 'sweep();\n' }, 'the matches of /sweep/ changed'],
  [
    "a new file with the question's words",
    { 'lib/x.js': 'expireNow();\n' },
    "the lines with the question's words changed",
  ],
])('it goes stale with %s', async (_, change, staleBecause) => {
  const { project, run } = await setUp();
  const { id } = await run();
  project.write(change);
  expect(readBrief(project.root, id)).toMatchObject({ fresh: false, staleBecause });
  expect(await run()).toMatchObject({ reused: false, fresh: true });
});

test('it goes stale with a new file that has its common words on different lines', async () => {
  const { project, run } = await setUp([REPLY]);
  for (let at = 0; at < 24; at++) project.write({ [`lib/${at}.js`]: at % 2 ? 'session();\n' : 'expire();\n' });
  const { id } = await run();
  project.write({ 'lib/auth.js': 'class Session {\n  expire() {}\n}\n' });
  expect(readBrief(project.root, id).fresh).toBe(false);
});

test('an edit that keeps size and modification time is seen, where searches are skipped by their stamp', async () => {
  const { project, run } = await setUp();
  utimesSync(project.path('lib/colors.js'), 1000, 1000);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  onTestFinished(() => vi.useRealTimers());
  const { id } = await run();
  expect(project.read(`.pdca/briefs/${id}.json`)).toContain('"stamp"');
  project.write({ 'lib/colors.js': 'export const sweep=1;\n' });
  utimesSync(project.path('lib/colors.js'), 1000, 1000);
  expect(readBrief(project.root, id).fresh).toBe(false);
});

test('a file that changes during the research leaves the brief stale', async () => {
  const { project, run } = await setUp((_, index) => {
    if (index === 3) project.write({ 'src/clock.js': '' });
    return STEPS[index];
  });
  expect(await run()).toMatchObject({ fresh: false, staleBecause: 'src/clock.js changed' });
});

test.each([
  ['--max-steps', { maxSteps: 1 }, ({ tools }) => (tools ? call('list_dir') : 'Perhaps.')],
  ['--budget', { budget: 0.2 }, [{ ending: 'stall' }]],
  ['cut off', {}, [{ text: 'After', finish: 'length' }]],
  ['no answer', {}, ['']],
])('a brief that is unfinished (%s) says so and is never reused', async (words, limits, script) => {
  const { caller, run } = await setUp(script);
  const brief = await run(limits);
  expect(brief).toMatchObject({ complete: false, fresh: false });
  expect([brief.gaps[0], ...caller.notices()]).toEqual([expect.stringContaining(words), brief.gaps[0]]);
  expect(await run(limits)).toMatchObject({ reused: false });
});

test('an interrupted research stores no brief', async () => {
  const controller = new AbortController();
  const { project, caller, run } = await setUp(() => {
    controller.abort();
    return { ending: 'stall' };
  });
  caller.signal = controller.signal;
  await expect(run()).rejects.toMatchObject({ name: 'AbortError' });
  expect(readdirSync(project.path('.pdca/briefs'))).toEqual([expect.stringMatching(/\.jsonl$/)]);
});

test("a tiny model's answer is backed by the lines most like it, and a made-up name is flagged", async () => {
  const { run } = await setUp(['900 seconds, by `expiryTimer`.'], { models: ['smol-1.7b'] });
  const { evidence, gaps } = await run();
  expect(evidence[0]).toMatchObject({ file: 'src/session.js', line: 2 });
  expect(gaps).toEqual([expect.stringContaining('cited no line'), 'Nothing that the model read holds expiryTimer.']);
});

test("extra roots come from the user's settings, and --paths narrows the search", async () => {
  const extra = createProject({ 'ops.md': 'Sessions expire at midnight.\n' });
  setUserSettings({ roots: [extra.root] });
  const { project, server, run } = await setUp(['.']);
  const { id } = await run();
  await run({ paths: ['lib'] });
  expect(server.requests.map(({ prompt }) => /midnight/.test(prompt) && /900/.test(prompt))).toEqual([true, false]);
  rmSync(extra.path('ops.md'));
  expect(readBrief(project.root, id).fresh).toBe(false);
  await expect(run({ paths: ['nowhere'] })).rejects.toMatchObject({ code: 'no-such-file' });
});

test('recall finds the newest brief of each question by its words', async () => {
  const { project, caller, run } = await setUp(({ prompt }) => (prompt.includes('expire?') ? REPLY : '빨간색입니다.'));
  await run();
  const [sessions, colors] = [await run({ fresh: true }), await run({ question: '색상은 무엇인가?' })];
  const found = (words) => recall(project.root, { words }, caller);
  expect(found('expired session')).toMatchObject([
    { id: sessions.id, age: 'just now', firstLine: sessions.answer, fresh: true },
  ]);
  expect(found('색상').map(({ id }) => id)).toEqual([colors.id]);
  expect([found('').length, found('billing')]).toEqual([2, []]);
});

test.each([
  ['{"version": 2}', 'newer-format'],
  ['{"version": 1, "id', 'broken-brief'],
])('a stored brief %s is an error to read, and is passed over aloud by research', async (stored, code) => {
  const { project, caller, run } = await setUp([REPLY]);
  const { id } = await run();
  project.write({ [`.pdca/briefs/${id}.json`]: stored });
  expect(() => readBrief(project.root, id)).toThrow(expect.objectContaining({ code }));
  expect(() => readBrief(project.root, '../../package')).toThrow(expect.objectContaining({ code: 'no-such-brief' }));
  expect(await run()).toMatchObject({ reused: false });
  expect(caller.notices()).toEqual([expect.stringContaining(id)]);
});

test('the CLI researches, reuses with the server gone, and prints a brief', async () => {
  const { project, server } = await setUp([REPLY]);
  const { result } = await project.json('research', '--url', server.url, '--paths', 'src', 'When do sessions expire?');
  await server.close();
  const { stdout } = await project.pdca('research', 'When do sessions expire?', '--paths', 'src');
  expect(stdout).toBe(`After 900 seconds (src/session.js:2).

Evidence:
- src/session.js:2  export const SESSION_SECONDS = 900;

Gaps:
- Renewal is unclear.

[brief ${result.id}, just now, fresh; reused, with no model]
`);
});

test('a brief of the first release, whose key held its folder, is still reused', async () => {
  const { project, run } = await setUp([REPLY]);
  const stored = `.pdca/briefs/${(await run()).id}.json`;
  const key = hashOf([project.root, 'when do sessions expire', 'code', [], [], false]);
  const id = `20261231-${key.slice(0, 6)}abcd`;
  project.write({ [`.pdca/briefs/${id}.json`]: JSON.stringify({ ...JSON.parse(project.read(stored)), id, key }) });
  rmSync(project.path(stored));
  expect(await run()).toMatchObject({ id, reused: true });
});

test('clones and worktrees share a brief, each for as long as it has the same content', async () => {
  const { project, caller, run } = await setUp([REPLY]);
  const [clone, worktree] = [createProject(), createProject()];
  clone.git('clone', '-q', project.commit('shared').root, '.');
  project.git('worktree', 'add', '-q', worktree.root);
  const { id } = await run();
  expect(await run({}, worktree.root)).toMatchObject({ id, reused: true });
  expect(recall(clone.root, { words: 'sessions' }, caller)).toMatchObject([{ id, fresh: true }]);
  expect(readBrief(clone.root, id)).toMatchObject({ fresh: true });

  clone.write({ 'src/session.js': FILES['src/session.js'].replace('900', '60') });
  expect(await run({}, clone.root)).toMatchObject({ reused: false });
  expect(await run({}, worktree.root)).toMatchObject({ id, reused: true });
  expect(await run({}, createProject(FILES).commit('another').root)).toMatchObject({ reused: false });
});

test("a team's folder gets no trajectory, no secret and nothing from a file that git does not track", async () => {
  const team = createProject();
  setUserSettings({ briefs: team.root });
  const { project, run } = await setUp(({ prompt, messages }) =>
    prompt.includes('notes') && messages.length < 3 ? call('read_file', { path: 'mine.txt' }) : REPLY,
  );
  project.write({ '.gitignore': '.env\nmine.txt\n', '.env': 'KEY=s3cr3t-value-91\n', 'mine.txt': 'Mine.' }).commit();
  await run({ question: 'Do sessions use s3cr3t-value-91?' });
  await run({ question: 'Do my notes cover sessions?' });
  project.write({ '.gitignore': '.env\n' });
  await run({ question: 'Do my untracked notes cover sessions?' });
  const { id } = await run();
  expect(readdirSync(team.root, { recursive: true }).slice(1)).toEqual([expect.stringContaining(`${id}.json`)]);
});

test('a shared folder that cannot be written costs no answer', async () => {
  const { project, caller, run } = await setUp([REPLY]);
  setUserSettings({ briefs: project.commit().path('src/clock.js') });
  expect(await run()).toMatchObject({ fresh: true });
  expect(caller.notices()).toEqual([expect.stringContaining('could not be shared')]);
});
