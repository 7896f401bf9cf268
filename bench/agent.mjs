// Builds each feature of bench/features/held-out, and judges the result by tests that the model never sees.
// Usage: node bench/agent.mjs [--way pdca|single|solution]... [--answers N] [--model M] [--url U] [--seed N]
//          [--max-iterations N] [--capable] [--no-proof] [--pdca CLI] [--features DIR] [--keep DIR] [feature]...
// The reference code answers up to --answers questions a feature. What a run comes to with none is its first stop.
// With --no-proof the agent draws no rivals and asks nothing.
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { BUNDLE } from '../scripts/build.mjs';
import { referenceModel } from '../scripts/build-model.mjs';
import { referenceResult } from '../scripts/reference-author.mjs';

const ROOT = resolve(import.meta.dirname, '..');
const NOT_SOURCE = /^(?:hidden|solution|tests?)\/|(?:^|\/)(?:test_|conftest)|\.test\./;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    way: { type: 'string', multiple: true, default: ['pdca'] },
    answers: { type: 'string', default: '4' },
    features: { type: 'string', default: join(ROOT, 'bench/features/held-out') },
    model: { type: 'string' },
    url: { type: 'string' },
    seed: { type: 'string' },
    'max-iterations': { type: 'string' },
    capable: { type: 'boolean' },
    'no-proof': { type: 'boolean' },
    pdca: { type: 'string', default: join(ROOT, 'dist/cli.js') },
    keep: { type: 'string' },
  },
});

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll('\\', '/'));

function pdca(cwd, ...args) {
  return spawnSync(process.execPath, [resolve(options.pdca), ...args], { cwd, encoding: 'utf8' });
}

function pdcaJson(cwd, ...args) {
  const { stdout, stderr } = pdca(cwd, ...args, '--json');
  appendFileSync(`${cwd}.log`, `$ pdca ${args.join(' ')}\n${stderr}`);
  const { result, error } = JSON.parse(stdout);
  if (error) throw Object.assign(new Error(`pdca ${args.join(' ')}: ${error.message}`), { code: error.code });
  return result;
}

/** By the hidden tests and the design's examples. In a copy, so that a later run does not see those tests. */
function isRight(feature, project) {
  const copy = `${project}-judged`;
  cpSync(project, copy, { recursive: true, filter: (path) => !/^\.?pdca/.test(relative(project, path)) });
  cpSync(join(feature, 'hidden'), copy, { recursive: true });
  pdca(copy, 'init');
  const { checks, items } = JSON.parse(pdca(copy, 'gate', '--json').stdout).result.features[0];
  rmSync(copy, { recursive: true });
  const meetsExamples = items.every(({ kind, status }) => kind !== 'example' || status !== 'gap');
  return meetsExamples && checks.length > 0 && checks.every(({ passed }) => passed);
}

/** Answers until the code has to change, as a person at the terminal would. Gives the number of answers. */
function answerQuestions(feature, project, verdict, allowed) {
  const folder = `${project}-reference`;
  for (const part of [feature, join(feature, 'solution')]) cpSync(part, folder, { recursive: true });
  const files = filesIn(folder).filter((path) => /\.(?:[cm]?js|py)$/.test(path) && !NOT_SOURCE.test(path));
  const reference = { folder, files, design: readFileSync(join(feature, verdict.design), 'utf8') };
  let count = 0;
  for (let open = verdict; open.questions?.length > 0 && !open.needsRewrite && count < allowed; count++) {
    const [{ call }] = open.questions;
    const answer = (result) => pdcaJson(project, 'answer', verdict.feature, call, result);
    try {
      open = answer(referenceResult(call, reference));
    } catch (error) {
      // An object that has no literal, such as an iterator, cannot be typed in.
      if (error.code !== 'invalid-answer') throw error;
      open = answer('either');
    }
  }
  rmSync(folder, { recursive: true });
  return count;
}

const needsReference = !options.url && !options.model && options.way.some((way) => way !== 'solution');
const choice = { url: options.url, model: needsReference ? await referenceModel() : options.model };
// The single requests go through the same model layer, which the package does not export.
if (options.way.includes('single'))
  await build({ ...BUNDLE, entryPoints: ['src/model/open.ts'], splitting: true, chunkNames: 'chunks/[name]-[hash]' });

/** Each builds the feature in `project`, and gives the tokens that it took, and what else it knows. */
const WAYS = {
  /** Shows that the hidden tests can be passed. */
  solution(feature, project) {
    cpSync(join(feature, 'solution'), project, { recursive: true });
    return { read: 0, written: 0 };
  },

  /** One request a file, holding the whole design and its tests. The reply's first code block is the file. */
  async single(feature, project) {
    const own = filesIn(feature).filter((path) => !/^(?:hidden|solution)\//.test(path));
    const show = (path) => `${path}:\n\`\`\`\n${readFileSync(join(project, path), 'utf8')}\`\`\``;
    const design = readFileSync(
      join(
        project,
        own.find((path) => path.endsWith('.design.md')),
      ),
      'utf8',
    );
    const tests = own.filter((path) => /test/.test(basename(path))).map(show);
    const { openModel } = await import('../dist/open.mjs');
    const caller = { signal: new AbortController().signal, emit() {}, confirm: async () => true };
    const model = await openModel(choice, project, caller);
    const tokens = { read: 0, written: 0 };
    for (const path of filesIn(join(feature, 'solution'))) {
      const current = existsSync(join(project, path)) ? [`The file now:\n${show(path)}`] : [];
      const task = `Write the whole of ${path} so that it follows the design and passes the tests. Reply with one ${extname(path).slice(1)} code block.`;
      const content = [design, 'The tests:', ...tests, ...current, task].join('\n\n');
      let streamed = '';
      const { text, usage } = await model.chat({
        messages: [{ role: 'user', content }],
        maxTokens: 1024,
        temperature: 0,
        signal: caller.signal,
        onText(piece) {
          streamed += piece;
          return streamed.split('```').length > 2 ? 'stop' : undefined;
        },
      });
      mkdirSync(dirname(join(project, path)), { recursive: true });
      writeFileSync(join(project, path), /```.*\n([\s\S]*?)(?:```|$)/.exec(text)?.[1] ?? text);
      tokens.read += usage.promptTokens;
      tokens.written += usage.completionTokens;
    }
    await model.close();
    return tokens;
  },

  async pdca(feature, project) {
    const given = Object.entries({ ...choice, seed: options.seed, 'max-iterations': options['max-iterations'] }).filter(
      ([, value]) => value,
    );
    const flags = [
      ...given.flatMap(([name, value]) => [`--${name}`, value]),
      ...(options.capable ? ['--capable'] : []),
    ];
    const runSeconds = [];
    const run = () => {
      const started = performance.now();
      const { features } = pdcaJson(project, 'run', basename(feature), '--yes', ...flags);
      runSeconds.push(Math.round((performance.now() - started) / 1000));
      return features[0];
    };
    let verdict = run();
    const unanswered = {
      built: verdict.built,
      gate: verdict.passed,
      hidden: isRight(feature, project),
      disagrees: verdict.questions?.some(({ reason }) => reason === 'disagreement') ?? false,
    };
    let answers = 0;
    while (verdict.questions && answers < Number(options.answers)) {
      answers += answerQuestions(feature, project, verdict, Number(options.answers) - answers);
      verdict = run();
    }
    const replies = filesIn(join(project, '.pdca'))
      .filter((path) => path.endsWith('trace.jsonl'))
      .flatMap((path) =>
        readFileSync(join(project, '.pdca', path), 'utf8')
          .trim()
          .split('\n'),
      )
      .map((line) => JSON.parse(line));
    const sum = (key) => replies.reduce((total, entry) => total + ((entry.usage ?? entry)[key] ?? 0), 0);
    const seconds = runSeconds.reduce((total, each) => total + each);
    const wentStepwise = options.capable && replies.some(({ type }) => type === 'sample');
    return { read: sum('promptTokens'), written: sum('completionTokens'), answers, unanswered, wentStepwise, seconds };
  },
};

async function measure(way, feature, project) {
  for (const path of [project, `${project}.log`]) rmSync(path, { recursive: true, force: true });
  cpSync(feature, project, {
    recursive: true,
    filter: (path) => !['hidden', 'solution'].some((name) => path === join(feature, name)),
  });
  const started = performance.now();
  pdca(project, 'init');
  if (options['no-proof']) appendFileSync(join(project, 'pdca.yaml'), '\nproof: none\n');
  const facts = await WAYS[way](feature, project);
  const seconds = Math.round((performance.now() - started) / 1000);
  const gate = pdca(project, 'gate').status === 0;
  return { gate, hidden: isRight(feature, project), seconds, ...facts };
}

function summary(rows) {
  const count = (holds) => rows.filter(holds).length;
  const seconds = rows.map((row) => row.seconds).sort((a, b) => a - b);
  const sum = (key) => rows.reduce((total, row) => total + row[key], 0);
  // What would pass if no question were asked.
  const wrong = rows.filter(({ unanswered }) => unanswered?.built && !unanswered.hidden);
  return {
    features: rows.length,
    'right and passed': count((row) => row.gate && row.hidden),
    'passed but wrong': count((row) => row.gate && !row.hidden),
    'right but stopped': count((row) => !row.gate && row.hidden),
    ...(rows[0].unanswered && {
      answers: sum('answers'),
      'no answers: right and passed': count(({ unanswered }) => unanswered.gate && unanswered.hidden),
      'no answers: passed but wrong': count(({ unanswered }) => unanswered.gate && !unanswered.hidden),
      'built but wrong': wrong.length,
      'of those, with a rival that disagrees': wrong.filter(({ unanswered }) => unanswered.disagrees).length,
    }),
    ...(options.capable && { 'finished in the tool loop': count((row) => row.unanswered.built && !row.wentStepwise) }),
    'tokens read': sum('read'),
    'tokens written': sum('written'),
    'median seconds': (seconds[(rows.length - 1) >> 1] + seconds[rows.length >> 1]) / 2,
    'all seconds': sum('seconds'),
  };
}

const scratch = options.keep ? resolve(options.keep) : mkdtempSync(join(tmpdir(), 'pdca-bench-'));
mkdirSync(scratch, { recursive: true });
const summaries = {};
for (const way of options.way) {
  const rows = [];
  for (const name of positionals.length > 0 ? positionals : readdirSync(options.features)) {
    const row = await measure(way, resolve(options.features, name), join(scratch, `${way}-${name}`));
    console.log(way, name, JSON.stringify(row));
    rows.push(row);
  }
  summaries[way] = summary(rows);
}
console.log(summaries);
if (!options.keep) rmSync(scratch, { recursive: true, force: true });
