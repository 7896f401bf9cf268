import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readPipedInput } from '../../src/cli/commands/delegation/piped-input.ts';
import { estimateTokens } from '../../src/model/tokens.ts';
import { ask } from '../../src/research/ask.ts';
import { nextPart } from '../../src/research/ask-input.ts';
import { delta, startModelServer } from '../support/model-server.ts';
import { createProject } from '../support/project.ts';
import { call, recordingCaller } from './support.ts';

const FILES = { 'src/retry.js': 'export const MAX_RETRIES = 4;\n', 'a.txt': 'alpha\n', 'b.txt': 'beta\n' };

async function asked(script, request = {}, { files = FILES, ...serverOptions } = {}) {
  const server = await startModelServer(script, serverOptions);
  const dir = createProject(files).root;
  const result = await ask(
    { task: 'What is the maximum of retries?', dir, model: { url: server.url }, ...request },
    recordingCaller(),
  );
  return { ...result, requests: server.requests };
}

test('an unknown model gets the best passages and the tools', async () => {
  const { answer, warnings, requests } = await asked(['Four (src/retry.js:1).']);
  expect([answer, warnings]).toEqual(['Four (src/retry.js:1).', []]);
  expect(requests[0].prompt).toContain('<file path="src/retry.js">\n1| export const MAX_RETRIES = 4;');
  expect(requests[0].tools.map((tool) => tool.function.name)).toEqual(['grep', 'read_file', 'list_dir', 'outline']);
  expect(requests[0].max_tokens).toBe(6000);
});

test('a tiny model gets no tools, but the files and folders that the question names', async () => {
  const { requests } = await asked(['.'], { task: 'Compare a.txt with src/' }, { models: ['smol-1.7b'] });
  expect(requests[0].tools).toBeUndefined();
  expect(requests[0].prompt).toMatch(/"a.txt">\nalpha\n<\/file>\n+The folder src holds 1 entries: retry.js/);
});

test('a file that a tiny model could not be shown is named, unless a tool wrote it', async () => {
  const files = { 'retries.js': 'x'.repeat(20), 'yarn.lock': 'x'.repeat(20), 'a.txt': 'retries' };
  const { warnings } = await asked(['.'], { maxFileBytes: 10 }, { files, models: ['smol-1.7b'] });
  expect(warnings).toEqual(['Too large to read: retries.js. Raise --max-file-bytes (10).']);
});

test.each([
  [
    '--read-budget',
    { readBudget: 1 },
    [call('read_file', { path: 'a.txt' }), call('read_file', { path: 'b.txt' }), '.'],
  ],
  ['--max-turns', { maxTurns: 1 }, [call('list_dir'), '.']],
  ['--max-tokens', { maxTokens: 5 }, [{ text: 'It is', finish: 'length' }]],
  ['--max-read-chars', { maxReadChars: 10 }, [call('read_file', { path: 'src/retry.js' }), '.']],
  ['--max-file-bytes', { maxFileBytes: 10 }, [call('read_file', { path: 'src/retry.js' }), '.']],
  ['line 9 of a.txt', {}, ['See a.txt:9.']],
])('warns of %s', async (flag, limits, script) => {
  expect((await asked(script, limits)).warnings).toEqual([expect.stringContaining(flag)]);
});

test('the values of secrets are blanked in files and in input', async () => {
  const files = { '.env': 'TOKEN=tok-4f9a71c2\n', 'retry.js': "const retries = login('tok-4f9a71c2');\n" };
  for (const request of [{}, { input: 'sent tok-\x1b[1m4f9a71c2' }]) {
    const { requests } = await asked(['.'], request, { files });
    expect(requests[0].prompt).toContain('[secret]');
    expect(requests[0].prompt).not.toContain('4f9a71c2');
  }
});

test('a tiny model that says the same again and again is stopped', async () => {
  const { answer, warnings } = await asked(['It is four. '.repeat(300)], {}, { models: ['smol-1.7b'] });
  expect(answer.length).toBeLessThan(500);
  expect(warnings).toEqual([expect.stringContaining('repeating')]);
});

test('a sandbox cannot begin inside .git', async () => {
  const dir = createProject({ '.git/hooks/a': '' }).path('.git/hooks');
  await expect(ask({ task: 'What?', dir }, recordingCaller())).rejects.toMatchObject({ code: 'closed-path' });
});

test('an empty reply is a failure of the model', async () => {
  await expect(asked([''])).rejects.toMatchObject({ code: 'no-answer', blame: 'agent' });
});

test('input past the window is read in parts, every line once, even if the server has less room than it says', async () => {
  const lines = Array.from({ length: 900 }, (_, n) => (n === 450 ? 'error: no disk' : `step ${n} went well`));
  const read = [];
  const script = ({ prompt }) => {
    if (prompt.length > 6000) return { status: 400, error: 'the input length exceeds the context length' };
    if (prompt.startsWith('These are notes')) return `Because of ${prompt.match(/error: .*/)}`;
    read.push(...prompt.split('\n').filter((line) => /^step|^error/.test(line)));
    return prompt.match(/error: .*/)?.[0] ?? 'NOTHING';
  };
  const { answer, requests } = await asked(script, { input: lines.join('\n') }, { contextWindow: 4096 });
  expect(answer).toBe('Because of error: no disk');
  expect(read).toEqual(lines);
  expect(requests.filter(({ tools }) => tools)).toEqual([]);
});

test('parts are never empty and never too large', () => {
  const texts = fc.string({ unit: fc.constantFrom('word ', '\n', '한', '😀', '1'), minLength: 1, maxLength: 200 });
  fc.assert(
    fc.property(texts, fc.integer({ min: 10, max: 80 }), (text, tokens) => {
      const part = nextPart(text, tokens);
      expect(part !== '' && text.startsWith(part) && part.isWellFormed()).toBe(true);
      expect(estimateTokens(part)).toBeLessThanOrEqual(tokens);
    }),
  );
});

test('an idle or stalled stdin is given up aloud, and a binary one refused', async () => {
  const read = (stream) => readPipedInput(stream, { idleSeconds: 0.01, stalledSeconds: 0.01 }, recordingCaller());
  expect(await read(new PassThrough())).toEqual({
    text: undefined,
    warnings: [expect.stringContaining('Nothing came')],
  });
  const stalled = new PassThrough();
  stalled.write('one\r\n');
  expect(await read(stalled)).toEqual({ text: 'one\n', warnings: [expect.stringContaining('stalled')] });
  await expect(read(new PassThrough().end(Buffer.from([1, 0, 2])))).rejects.toMatchObject({ code: 'binary-input' });
});

test('the CLI streams the answer with stdin left open, then gives a footer, and writes nothing', async () => {
  const project = createProject(FILES);
  const stream = async (response) => {
    response.writeHead(200).write(delta({ content: 'There are ' }));
    await vi.waitUntil(() => cli.output.stdout.includes('There'), 60_000);
    response.end(delta({ content: 'four.' }, 'stop'));
  };
  const server = await startModelServer([stream]);
  const cli = project.start(['ask', 'how many retries?', '--dir', 'src', '--url', server.url], { input: null });
  const { exitCode, stdout, stderr } = await cli.finished;
  expect([exitCode, stdout]).toEqual([0, 'There are four.\n']);
  expect(stderr).toMatch(
    /\[test-model: 1 turn, \d+ prompt \+ \d+ completion tokens; \d+ characters stayed local, 15 returned\]\n$/,
  );
  expect(project.has('.pdca')).toBe(false);
});

test('the CLI answers about piped input as one JSON object', async () => {
  const server = await startModelServer(({ prompt }) => prompt.match(/error.*/)[0]);
  const args = ['ask', 'why?', '--json', '--url', server.url.replace('/v1', '')];
  const { stdout } = await createProject().start(args, { input: 'ok\nerror: no disk\n' }).finished;
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    command: 'ask',
    result: { answer: 'error: no disk', warnings: [] },
  });
});
