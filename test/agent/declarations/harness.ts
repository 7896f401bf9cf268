import { cycle } from '../../../src/index.ts';
import { startModelServer } from '../../support/model-server.ts';
import { createProject } from '../../support/project.ts';

const REPORTERS = '--test-reporter=junit --test-reporter-destination=.pdca/results.xml';

/** Node's own test runner, with results test by test. */
export const NODE_TESTS = {
  'package.json': '{ "type": "module" }',
  'pdca.yaml': `checks:
  - name: test
    run: node --test ${REPORTERS}
    junit: .pdca/results.xml
    only: node --test ${REPORTERS} {files}
`,
};

/** The same for a project with one test file, in one process where `--test` takes two. */
export const testsOnlyIn = (file) => ({
  ...NODE_TESTS,
  'pdca.yaml': NODE_TESTS['pdca.yaml'].replaceAll('--test ', '').replace(/ run: .*/, `$& ${file}`),
});

export const TEST_IMPORTS = "import assert from 'node:assert/strict';\nimport { test } from 'node:test';\n";

export function fenced(code, tag = '') {
  return `\`\`\`${tag}\n${code}\n\`\`\``;
}

/**
 * Runs `pdca do` with a model that answers from `replies`: for each name that is asked for, its code, or a list of
 * codes or whole replies whose last is repeated.
 */
export async function build(design, files, replies = {}, { server: serverOptions = {}, ...options } = {}) {
  const project = createProject({ 'docs/02-design/features/feature.design.md': design, ...files });
  const asked = [];
  const prompts = Object.create(null);
  const server = await startModelServer(({ prompt }) => {
    const name = /Write the [^`]*`([^`(<]+)/.exec(prompt)[1];
    const list = [Object.hasOwn(replies, name) ? replies[name] : ''].flat();
    const reply = list[Math.min(asked.filter((each) => each === name).length, list.length - 1)];
    asked.push(name);
    prompts[name] ??= prompt;
    return typeof reply === 'string' ? `Here it is:\n${fenced(reply)}\nAnd so on.` : reply;
  }, serverOptions);
  const events = [];
  const step = (name) =>
    cycle(name, 'feature', { cwd: project.root, url: server.url, onEvent: (event) => events.push(event), ...options });
  const [verdict] = (await step('do')).features;
  return {
    ...{ project, server, asked, prompts, events, verdict, step },
    gaps: verdict.items.filter(({ status }) => status === 'gap').map(({ name }) => name),
    outcomes: events.filter(({ type }) => type === 'sample').map(({ name, outcome }) => `${name}: ${outcome}`),
    written: () => JSON.parse(project.read('.pdca/features/feature.json')).written,
  };
}
