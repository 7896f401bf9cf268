// Asks questions about this repository, and times a reused brief. docs/research.md has the figures.
//
//   node bench/ask.mjs --url URL --model NAME   16 of them to a real model; any flag of `pdca ask` is passed on
//   node bench/ask.mjs                          all of them to none: is the answer in the passages that a tiny model gets?
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** The search was tuned on these. */
const TUNED = [
  ['Which exit code does pdca give when it is interrupted?', /\b130\b/],
  ['What is the default timeout of a check, in seconds?', /\b900\b/],
  ['Which environment variable makes pdca print the stack of an error?', /PDCA_DEBUG/],
  ['Which library renders the templates?', /liquid ?js|\bLiquid\b/],
  ['What is the oldest version of Node that the package supports?', /20\.19/],
  ['Which function finds the root folder of a project?', /findRoot/],
  ['How many lines of a diff does the progress display show?', /\b80\b/],
  ['How often does the holder of a lock send its heartbeat?', /\b5[_,]?000\b|\b(5|five) s/],
  ['What text replaces a secret value when it is blanked?', /\[secret\]/],
  ['Which bundler builds the CLI?', /esbuild/],
  ['Which library implements the state machine of the cycle?', /xstate/i],
  ['How many redirects does web research follow at most?', /\b(5|five)\b/i],
  ['Which function decides whether a path is a secret file?', /isSecretPath/],
  ['How many old checkpoints are kept?', /\b(20|twenty)\b/i],
  ['On which port does pdca look for LM Studio?', /\b1234\b/],
  ['Which environment variable sets the number of threads of the embedded engine?', /PDCA_THREADS/],
  ['Which file parses JUnit reports?', /junit\.ts/],
  ['What is the name of the tool that lists the declarations of a file for the model?', /outline/],
  ['How long may a web page take to download before it is given up?', /\b20\b|twenty/i],
  ['Which hash algorithm names the blobs of a checkpoint?', /sha-?256/i],
  ['How many questions may one run ask about a feature?', /\b(4|four)\b/i],
  ['How many extra tokens does a model that reasons get for its reply?', /\b8[_,]?192\b/],
  ['What is the default context window of the embedded engine?', /\b16[_,]?384\b/],
  ['How long may a result of the MCP server be, in characters?', /\b16[_,]?000\b/],
  ['How many review entries does a model get at once?', /\b(3|three)\b/i],
  ['Which function finds the tests that passed before and no longer do?', /lostTests/],
  ['Which function reads the header of a GGUF file?', /readHeader/],
  ['Which library lays out the Mermaid diagrams of the HTML page?', /dagre/i],
  ['Which environment variable turns the cache of results off?', /PDCA_NO_CACHE/],
  ['Which version of node-llama-cpp does the embedded engine install?', /3\.21\.1/],
  ['How many times does pdca try to download a model file before it gives up?', /\b(4|[Ff]our)\b/],
  ['How big can a design document be before pdca refuses to read it?', /\b(2|[Tt]wo) ?(Mi?B|[Mm]ega)|MEGABYTES = 2\b/],
  ['What timeout does the stop hook get when it is installed in Claude Code?', /\b600\b|\b(10|[Tt]en) min/],
  ['Which environment variable stops pdca from looking for model servers on my machine?', /PDCA_NO_DISCOVERY/],
  ['Which library parses the Markdown of a design?', /\b[Rr]emark\b/],
  ['Which function guesses how many tokens a piece of text has?', /estimateTokens/],
  ['What match rate does a feature need to pass in the hotfix workflow?', /\b80\b/],
  ['Which function reads the test reports of .NET?', /parseTrx/],
  ['How many matches does the search tool show the model at most?', /\b(50|[Ff]ifty)\b/],
  ['In which folder do the documents of a finished feature end up when it is archived?', /docs\/archive/],
  [
    'How many times in a row may the main model fail before the fallback model takes over for good?',
    /\b(3|[Tt]hree)\b/,
  ],
  ['How long does pdca wait for a reply from the model by default?', /\b3[_,]?600\b|\b(1|[Oo]ne|[Aa]n) hour|\b60 min/],
  ['What context size does pdca ask Ollama for when the model has none set?', /\b32[_,]?768\b|\b32[Kk]\b/],
  ['Which environment variable changes the ports on which pdca looks for a model server?', /PDCA_DISCOVERY_PORTS/],
  ['Which library strips the types from TypeScript so that the examples of a design can run?', /[Ss]ucrase/],
  ['Which function suggests the right name when I make a typo?', /\bnearest\b/],
  ['What match rate does the strict workflow demand?', /\b95\b/],
  ['Which function keeps two runs from changing the same project at once?', /withProjectLock/],
  ['How many turns does the model get for a delegated task?', /\b(40|[Ff]orty)\b/],
  ['Which version of SARIF does the gate write?', /2\.1\.0/],
  ['How many seconds does `pdca wait` follow a detached run by default?', /\b(90|[Nn]inety)\b/],
  ['Which library parses TOML files?', /smol[- ]?toml/i],
  [
    'At how many characters does pdca cut off the Markdown report for a pull request comment?',
    /\b65[_, ]?000\b|\b65[Kk]\b/,
  ],
  ['Which function tells whether the user has changed a skill file since pdca installed it?', /\bisUnedited\b/],
  ['Which function works out what a Liquibase migration does to the database schema?', /\breadChangelog\b/],
  ['How many tool calls from a single reply of the model are run at most?', /\b(32|[Tt]hirty[- ]two)\b/],
  ['Which workflow setting says how many undone attempts in a row stop the cycle?', /\bstallAfter\b/],
  ['Which function detects the test commands of a project?', /\bfindChecks\b/],
  ['Which library parses the server-sent events that a model server streams?', /eventsource[- ]?parser/i],
  ['Which flag makes the gate run again each time I save a file?', /--watch\b|(?<![\w-])-w\b/],
  ['What flag generates a design from code that already exists?', /--from\b/],
  [
    "What's the maximum size of input I can pipe into pdca on stdin?",
    /\b(50|[Ff]ifty) ?(Mi?B|[Mm]ega|million)|\b50[_, ]?000[_, ]?000\b/,
  ],
  ['How large can the results cache get on disk?', /\b256 ?(Mi?B|[Mm]ega|\*)/],
  ['In which file is the output of go test parsed?', /runners\/go\b|(?<![\w/-])go\.ts\b/],
  ['How deeply can lists be nested in a design before it gets rejected?', /\b(32|[Tt]hirty[- ]two)\b/],
  [
    'Which function catches an agent hard-coding the expected test results instead of implementing the logic?',
    /\bmemori[sz]edAnswers\b/,
  ],
  ['Which function extracts the file paths from a directory tree drawn in a design doc?', /\breadFileTree\b/],
  ["What package do we use to resolve the path aliases in a project's tsconfig?", /[Gg]et-tsconfig/],
  ['Which file has the logic for telling test files, vendored code and generated code apart?', /\bfile-roles\b/],
  ['Which XML parser is used to read test reports?', /[Ff]ast[- ](xml|XML)[- ][Pp]arser/],
  ['Where is my personal config file stored on Linux?', /(\.config|XDG_CONFIG_HOME\}?)\/pdca\/config\.yaml/],
  ['Which function finds the commit where my branch split off from the base branch?', /\bfindMergeBase\b/],
  ["What function figures out that a check needs a program that isn't installed, and names it?", /\bmissingProgram\b/],
  [
    'How many seconds does an example from a design get to run before it times out?',
    /(?<![\w.:-])(5|[Ff]ive)\b|\b5s\b|\b5[_,]?000 ?(ms|milli)/,
  ],
];
/** Asked of the real model. Nothing was tuned on them. */
const MEASURED = [
  ['Which library handles the command line arguments?', /\b[Cc]ommander\b/],
  ['Which key in pdca.yaml allows the agent to modify protected test files?', /\b[Ee]ditable\b/],
  ['What tool does this repo use to format its code?', /\b[Bb]iome/],
  ['What env var do I set to download models from a Hugging Face mirror?', /\bHF_ENDPOINT\b/],
  [
    'How long will pdca wait for a server that is still loading its model?',
    /\b300[_, ]?000\b|\b300[ -]?(s\b|sec)|\b(5|[Ff]ive)[ -]min/,
  ],
  ['Where does pdca put the slash commands for Cursor in my project?', /\.cursor\/commands/],
  [
    'How many nodes can a Mermaid flowchart have before the HTML report stops drawing it?',
    /\b100\b|\b([Oo]ne|[Aa]) hundred\b/,
  ],
  ['How many gaps does the stop hook list at most when it sends Claude back to work?', /\b(20|[Tt]wenty)\b/],
  ['Which function cleans up old checkpoints?', /\bpruneCheckpoints\b/],
  [
    "My model server uses a certificate from our company's own CA. Which setting makes pdca trust it?",
    /\bcaBundle\b|--ca-bundle\b/,
  ],
  [
    'Which flag lets a PR pass the gate when I deliberately removed something from the design?',
    /accept-design-changes/,
  ],
  [
    'How often does the MCP server send a keep-alive progress notification during a long call?',
    /\b10[_, ]?000\b|\b(10|[Tt]en)[ -]?(s\b|sec)/,
  ],
  ['Which option of pdca init makes a monorepo package its own project?', /--here\b/],
  ['Which library reads the front matter at the top of a design?', /[Gg]r[ae]y[- ]?[Mm]atter/],
  ['Which function calculates the match rate?', /\bmatchRateOf\b/],
  ["What's the function that starts the MCP server?", /\bserveMcp\b/],
];
/** It would give the answers away. */
const WITHHELD = 'bench/ask.mjs';
const TIMED_RUNS = 21;

const flags = process.argv.slice(2);
const root = join(import.meta.dirname, '..');
const copy = mkdtempSync(join(tmpdir(), 'pdca-bench-'));
const cli = [join(root, 'dist/cli.js'), '--cwd', copy, '--json', '--quiet'];

async function pdca(...args) {
  const running = promisify(execFile)(process.execPath, [...cli, ...args]);
  running.child.stdin.end();
  return JSON.parse((await running).stdout).result;
}

/** Stands in for a tiny model, and answers with the passages that it is sent. */
async function startEcho() {
  const server = createServer(async (request, response) => {
    const { messages } = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
    const content = messages?.at(-1).content.replace(/Question: .*/s, '');
    const choices = [{ message: { content }, finish_reason: 'stop' }];
    if (request.url.startsWith('/v1/'))
      response.end(JSON.stringify(messages ? { choices } : { data: [{ id: 'echo-1b' }] }));
    else response.writeHead(404).end();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve).unref());
  return ['--url', `http://127.0.0.1:${server.address().port}`];
}

async function askAll(label, questions, model) {
  const total = { right: 0, local: 0, returned: 0 };
  for (const [question, expected] of questions) {
    const started = performance.now();
    const { answer, localChars } = await pdca('ask', question, ...model);
    const right = expected.test(answer);
    total.right += Number(right);
    total.local += localChars;
    total.returned += answer.length;
    console.log(`${right ? 'right' : 'WRONG'}  ${Math.round((performance.now() - started) / 1000)} s  ${question}`);
    if (flags.length > 0) console.log(answer.replace(/^/gm, '         '));
  }
  console.log(`\n${label}: ${total.right} of ${questions.length} right`);
  if (flags.length > 0) console.log(`${total.local} characters stayed local, and ${total.returned} were returned\n`);
}

function millisecondsOf(args) {
  // Reading extra certificates slows every start of Node, which would flatter the ratio.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const started = performance.now();
  spawnSync(process.execPath, args, { env });
  return performance.now() - started;
}

/** The commands take turns, so that a change in the machine's load falls on each alike. */
function medianMilliseconds(...commands) {
  const rounds = Array.from({ length: TIMED_RUNS }, () => commands.map(millisecondsOf));
  return commands.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a - b)[(TIMED_RUNS - 1) / 2]);
}

async function timeReuse(label, question) {
  if (!(await pdca('research', question)).reused) throw new Error('The brief was not reused.');
  const [reuse, node] = medianMilliseconds([...cli, 'research', question], ['-e', '0']);
  console.log(`Reused brief, ${label}: ${Math.round(reuse)} ms, ${(reuse / node).toFixed(1)} times node -e 0`);
}

try {
  const paths = execFileSync('git', ['ls-files', '-z'], { cwd: root, encoding: 'utf8' }).split('\0');
  for (const path of paths.filter((each) => each && each !== WITHHELD)) cpSync(join(root, path), join(copy, path));
  execFileSync('git', ['init', '-q'], { cwd: copy });
  const echo = await startEcho();

  if (flags.length === 0) await askAll('Tuned', TUNED, echo);
  await askAll('Measured', MEASURED, flags.length > 0 ? flags : echo);

  // A brief trusts the times of files only once they are two seconds old.
  await sleep(2100);
  const [[question]] = TUNED;
  await pdca('research', question, ...echo);
  await timeReuse('nothing changed', question);
  cpSync(join(copy, '.gitattributes'), join(copy, 'unrelated.txt'));
  await timeReuse('an unrelated file added', question);
} finally {
  rmSync(copy, { recursive: true, force: true });
}
