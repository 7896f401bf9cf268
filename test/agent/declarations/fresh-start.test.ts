import { expect, test } from 'vitest';
import { build, fenced } from './harness.ts';

const DESIGN = `# Desk

## \`src/desk.js\`

${fenced('export class Desk {\n  // `days` lists the days of each loan.\n  constructor();\n  total();\n  lend(length);\n}', 'js')}

${fenced('const desk = new Desk();\ndesk.lend(3);\ndesk.total(); // → 3', 'js')}
`;
const FILES = { 'package.json': '{ "type": "module" }', 'pdca.yaml': 'proof: none\n' };
const totalOf = (loan) => `total() {\n  return this.days.reduce((sum, loan) => sum + ${loan}, 0);\n}`;
const lendAs = (loan) => `lend(length) {\n  this.days.push(${loan});\n}`;

test('methods that share a wrong idea of a field are written anew together', async () => {
  const replies = {
    constructor: 'constructor() {\n  this.days = [];\n}',
    total: totalOf('loan.length'),
    lend: lendAs('{ length }'),
  };
  const { project, prompts, step } = await build(DESIGN, FILES, replies);
  expect(prompts.total).toContain('`days` lists the days of each loan.');

  const example = fenced('const other = new Desk();\nother.lend(3);\nother.days; // → [3]', 'js');
  project.write({ 'docs/02-design/features/feature.design.md': `${DESIGN}\n${example}\n` });
  Object.assign(replies, { total: totalOf('loan'), lend: lendAs('length') });
  expect(await step('iterate')).toMatchObject({ stopped: 'passed' });
  expect(project.read('src/desk.js')).toContain('sum + loan, 0');
});
