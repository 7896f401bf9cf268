import { expect, test } from 'vitest';
import { anglesOn } from '../../../src/agent/declarations/angles.ts';
import { cycle } from '../../../src/index.ts';
import { startModelServer } from '../../support/model-server.ts';
import { createProject } from '../../support/project.ts';

const DESIGN = `# Dice

## \`src/dice.js\`

- \`score(dice)\`: the sum of the dice. A throw with a 1 in it scores 0.
  - \`score([2, 3])\` → \`5\`
`;
const SUM = ' dice.reduce((sum, die) => sum + die, 0);\n}\n```';
const VLLM = { '/v1/models': { data: [{ id: 'small', owned_by: 'vllm', max_model_len: 8192 }] } };

/** With a model that goes on from its lead, and minds the special case only when that is put into its mouth. */
async function build(design) {
  const project = createProject({
    'docs/02-design/features/dice.design.md': design,
    'package.json': '{ "type": "module" }',
  });
  const server = await startModelServer(
    ({ messages }) => {
      const lead = messages.at(-1).content;
      if (lead.endsWith('if')) return ` (dice.includes(1)) return 0;\n  return${SUM}`;
      return lead.endsWith('return') ? SUM : `\n  return${SUM}`;
    },
    { routes: VLLM },
  );
  const [verdict] = (await cycle('do', 'dice', { cwd: project.root, url: server.url })).features;
  return { project, verdict, requests: server.requests };
}

test('a rival that is led into a special case shows that the code forgot it', async () => {
  const { verdict } = await build(DESIGN);
  expect(verdict.questions[0]).toMatchObject({ call: expect.stringContaining('1'), reason: 'disagreement' });
  expect(verdict.questions[0].results[1]).toBe('0');
});

test('the remark that led a sample is not left in the code', async () => {
  const { project, requests } = await build(`${DESIGN}  - \`score([1, 3])\` → \`0\`\n`);
  // Samples that are drawn side by side arrive in any order.
  const leads = requests.map(({ messages }) => messages.at(-1).content);
  expect(leads).toContainEqual(expect.stringMatching(/\{\n {2}\/\/ A throw with a 1 in it scores 0\.\n {2}if$/));
  expect(project.read('src/dice.js')).toContain('score(dice) {\n  if (dice.includes(1)) return 0;\n');
});

test.each([
  [
    ['25 cents a day, but at most 1000.', 'A day of grace gives 0. See above.'],
    ['but at most 1000.', 'A day of grace gives 0.'],
  ],
  [['The sum of the numbers.'], []],
  [['Reads `a=1; b=2` into an object; the first name wins.'], ['the first name wins.']],
  [['The sum. Args: items: What to add. start: The first value.'], []],
])('the special cases of %j are %j', (notes, cases) => {
  const led = anglesOn({ kind: 'function', name: 'f' }, notes).filter(({ firstWord }) => firstWord === 'if');
  expect(led.map(({ remark }) => remark)).toEqual(cases);
});
