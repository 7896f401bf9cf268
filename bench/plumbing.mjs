// Builds each feature with a stand-in model that always writes the reference's code, though never an import.
// Whatever fails is the agent's own fault: it did not find, place or connect that code.
// Usage: node bench/plumbing.mjs [--features DIR] [--keep DIR] [feature]...
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { cycle } from '../dist/index.mjs';

const ROOT = resolve(import.meta.dirname, '..');
const ASKED = /Write the [^`]*`(?:(?:get|static|async) )?([\w$]+)[^`]*`(?: of `(\w+))?/;
/** A model knows the standard library, and not the project's modules. */
const IMPORT = /^(?:from \S+ import (?:\([^)]*\)|.*)|import [^'"]*['"]\..*|(?:const|var) [^=]*= require\(['"]\..*)$/gm;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { features: { type: 'string', default: join(ROOT, 'bench/features/varied') }, keep: { type: 'string' } },
});

let solutions = [];
const server = createServer(async (request, response) => {
  const { messages } = request.method === 'POST' ? await json(request) : {};
  if (!messages) return response.writeHead(request.url === '/v1/models' ? 200 : 404).end('{"data":[{"id":"ref-1b"}]}');
  const [, name, owner = ''] = ASKED.exec(messages[0].content) ?? [];
  const declares = new RegExp(`(?:def|function\\*?|class|const) ${name}\\b|\\b${name}(?: = | ?\\(.*\\{$)`, 'm');
  const code = solutions.find((text) => declares.test(text) && text.includes(owner)) ?? '';
  const content = `\`\`\`\n${code.replace(IMPORT, (line) => (isStandard(line) ? line : ''))}\`\`\``;
  response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: 'stop' }] }));
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const STANDARD = execFileSync('python3', ['-c', 'import sys; print(*sys.stdlib_module_names)'], { encoding: 'utf8' });
const isStandard = (line) => STANDARD.split(/\s/).includes(/^from (\w+)/.exec(line)?.[1]);

const scratch = options.keep ?? mkdtempSync(join(tmpdir(), 'pdca-bench-'));
const names = positionals.length > 0 ? positionals : readdirSync(options.features);
const counts = { features: names.length, 'tests pass': 0, built: 0 };
for (const name of names) {
  const [feature, cwd] = [resolve(options.features, name), join(scratch, name)];
  const files = readdirSync(join(feature, 'solution'), { recursive: true }).filter((path) => /\.\w+$/.test(path));
  solutions = files.map((path) => readFileSync(join(feature, 'solution', path), 'utf8'));
  rmSync(cwd, { recursive: true, force: true });
  cpSync(feature, cwd, { recursive: true, filter: (path) => !/[\\/](?:hidden|solution)$/.test(path) });
  execFileSync(process.execPath, [join(ROOT, 'dist/cli.js'), 'init'], { cwd, stdio: 'ignore' });
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const [{ built, checks, blockers }] = (await cycle('do', name, { cwd, url, yes: true })).features;
  counts['tests pass'] += Number(checks.length > 0 && checks.every(({ passed }) => passed));
  counts.built += Number(built);
  console.log(name, built ? 'built' : blockers.map(({ message }) => message).join('; ') || 'nothing to measure');
}
server.close();
console.log(counts);
if (!options.keep) rmSync(scratch, { recursive: true, force: true });
