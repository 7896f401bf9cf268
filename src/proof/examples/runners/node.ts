// The process that runs JavaScript's and TypeScript's examples. It reads a job on its standard input.

import { openSync, readFileSync, writeSync } from 'node:fs';
import { format, inspect } from 'node:util';
import type { Job, Outcome, OwnName, Program, Report, Step, Stop } from '../protocol.ts';
import { describe } from './describe.ts';
import { installGuard } from './guard.ts';
import { Loader } from './load.ts';

const EXIT_ON_OUTPUT = 86;
const MAX_TEXT = 10_000;
const NEEDS_BROWSER =
  /^(?:window|document|navigator|location|(?:local|session)Storage|indexedDB|chrome|Deno|Bun) is not defined/;

const job: Job = JSON.parse(readFileSync(0, 'utf8'));
const reports = openSync(job.reports, 'a');
const exit = process.exit.bind(process);
const report = (line: Report) => writeSync(reports, `${JSON.stringify(line)}\n`);

/** What the step at hand has done besides giving its result. */
let effects = { stop: undefined as Stop | undefined, printed: '', unset: new Set<string>(), isUnsure: false };
let variables = new Map<string, unknown>();
const modules = new Map<string, { find?: (name: OwnName) => unknown; stop?: Stop; isUnsure?: boolean }>();

function halt(stop: Stop): never {
  effects.stop ??= stop;
  throw Object.assign(new Error(`pdca stopped this example (${stop.code})`), { code: 'EACCES' });
}

function watchProcess(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.write = (chunk: string | Uint8Array) => {
      effects.printed += Buffer.from(chunk).toString();
      return effects.printed.length < job.maxOutput || exit(EXIT_ON_OUTPUT);
    };
  }
  process.env = new Proxy(process.env, {
    get(env, name) {
      if (typeof name === 'string' && !(name in env)) effects.unset.add(name);
      return Reflect.get(env, name);
    },
    set: (env, name, value) => Reflect.set(env, name, value),
  });
  // A module that looks whether it is the program must find that it is not.
  process.argv = process.argv.slice(0, 2);
  process.on('uncaughtException', () => undefined).on('unhandledRejection', () => undefined);
}

async function own(name: OwnName): Promise<unknown> {
  const { file } = name;
  if (!modules.has(file)) {
    const outer = effects;
    effects = { ...outer, printed: '', unset: new Set() };
    report({ loading: file });
    try {
      const find = await loader.load(file);
      modules.set(file, { find, isUnsure: effects.stop?.code === 'secret' });
    } catch (error) {
      const cause = messageOf(error).split('\n')[0]?.replaceAll(`${job.root}/`, '');
      modules.set(file, { stop: effects.stop ?? { code: 'load', detail: `${file}: ${cause}` } });
    }
    report({ loaded: file });
    effects = outer;
  }
  const { find, stop, isUnsure = false } = modules.get(file) ?? {};
  if (stop) halt(stop);
  effects.isUnsure ||= isUnsure;
  const value = await Promise.resolve(name)
    .then(find)
    .catch(() => undefined);
  return value ?? unavailable(`${file} does not export ${name.name}`);
}

async function evaluate(program: Program): Promise<unknown> {
  switch (program.type) {
    case 'own':
      return own(program);
    case 'variable':
      return variables.has(program.name) ? variables.get(program.name) : unavailable(`${program.name} has no value`);
    case 'builtin':
      return (program.javascript ?? unavailable(`JavaScript has no ${program.python}`))
        .split('.')
        .reduce(Reflect.get, globalThis);
    case 'member':
      return (await receiver(program))[program.name];
    case 'index':
      return ((await evaluate(program.of)) as Record<string, unknown>)[String(await evaluate(program.key))];
    case 'call':
      return call(program);
    case 'list':
    case 'tuple':
      return evaluateAll(program.items);
    case 'set':
      return new Set(await evaluateAll(program.items));
    case 'record':
    case 'map': {
      const entries: [string, unknown][] = [];
      for (const entry of program.entries) entries.push((await evaluateAll(entry)) as [string, unknown]);
      return program.type === 'map' ? new Map(entries) : Object.fromEntries(entries);
    }
    default:
      return primitiveOf(program);
  }
}

function primitiveOf(program: Program): unknown {
  if (program.type === 'ellipsis' || program.type === 'bytes')
    return unavailable('it has a value that JavaScript lacks');
  if (program.type === 'boolean') return program.value;
  if (program.type === 'number') return Number(program.text);
  if (program.type === 'bigint') return BigInt(program.text);
  if (program.type === 'string') return program.text;
  if (program.type === 'regexp') return new RegExp(program.text, program.flags);
  return program.type === 'null' ? null : undefined;
}

async function evaluateAll(programs: Program[]): Promise<unknown[]> {
  const values: unknown[] = [];
  for (const program of programs) values.push(await evaluate(program));
  return values;
}

/** `Cart.total()` may mean the method of a new cart. */
async function receiver({ of, name }: Program & { type: 'member' }): Promise<Record<string, unknown>> {
  const value = await evaluate(of);
  if (of.type !== 'own' || typeof value !== 'function' || name in value) return value as Record<string, unknown>;
  effects.isUnsure = true;
  return Reflect.construct(value, []);
}

async function call({ of, args, keywords, isNew }: Program & { type: 'call' }): Promise<unknown> {
  if (keywords.length > 0) unavailable('JavaScript has no keyword arguments');
  const self = of.type === 'member' ? await receiver(of) : undefined;
  const callee = of.type === 'member' ? self?.[of.name] : await evaluate(of);
  if (typeof callee !== 'function') throw new TypeError(`${'name' in of ? of.name : 'it'} is not a function`);
  const values = await evaluateAll(args);
  const isClass = isNew || Function.prototype.toString.call(callee).startsWith('class ');
  return isClass ? Reflect.construct(callee, values) : Reflect.apply(callee, self, values);
}

function unavailable(detail: string): never {
  return halt({ code: 'unavailable', detail });
}

async function outcomeOf({ program, binds, wanted, isChecked }: Step): Promise<Outcome> {
  try {
    const result = await evaluate(program);
    if (binds) variables.set(binds, result);
    if (!isChecked) return { kind: 'returned', value: { type: 'ellipsis' } };
    const value = describe(
      Object(result)[Symbol.asyncIterator] ? await collect(result as AsyncIterable<unknown>) : result,
    );
    const [shown, asText] = [inspect(result), format(result)].map((text) => text.slice(0, MAX_TEXT));
    return {
      kind: 'returned',
      value,
      shown,
      asText,
      isTruthy: Boolean(result),
      wanted: wanted && (await describeWanted(wanted)),
    };
  } catch (error) {
    if (binds) variables.delete(binds);
    const [{ code }, message] = [Object(error), messageOf(error)];
    if (code === 'ERR_ACCESS_DENIED' || /MODULE_NOT_FOUND|UNKNOWN_BUILTIN/.test(code) || NEEDS_BROWSER.test(message))
      effects.stop ??= { code: 'unavailable', detail: message.split('\n')[0] ?? '' };
    return { kind: 'threw', classes: classesOf(error), message };
  }
}

/** What goes wrong with the expected value is no fault of the call. */
async function describeWanted(wanted: Program) {
  const outer = effects;
  effects = { ...outer };
  try {
    return describe(await evaluate(wanted));
  } catch {
    return undefined;
  } finally {
    effects = outer;
  }
}

async function collect(source: AsyncIterable<unknown>): Promise<Iterator<unknown>> {
  const items: unknown[] = [];
  for await (const item of source) if (items.push(item) > MAX_TEXT) break;
  return items.values();
}

function classesOf(error: unknown): string[] {
  if (typeof error !== 'object' || !error) return [];
  const names: unknown[] = [];
  for (let at = Object.getPrototypeOf(error); at; at = Object.getPrototypeOf(at)) names.push(at.constructor?.name);
  const { name, code } = error as Record<string, unknown>;
  return [...new Set([...names, name, code])].filter((each) => typeof each === 'string');
}

function messageOf(error: unknown): string {
  return (attempt(() => String(Object(error).message ?? error)) ?? '').slice(0, MAX_TEXT);
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const loader = new Loader(job);
watchProcess();
installGuard(job.root, (code, detail) => halt({ code, detail }));
// With nothing left to wait for, a promise will never settle. Staying alive makes that a matter of the time limit.
setInterval(() => undefined, 60_000);

for (const session of job.sessions) {
  variables = new Map();
  if (job.isFresh) {
    modules.clear();
    loader.forget();
  }
  for (const step of session) {
    effects = { stop: undefined, printed: '', unset: new Set(), isUnsure: false };
    const outcome = await outcomeOf(step);
    // What the call left running gets its turn, so that an attempt to write is laid at its door.
    await new Promise(setImmediate);
    const { stop, printed, unset, isUnsure } = effects;
    const besides = { printed: printed.slice(0, MAX_TEXT), unset: [...unset], isUnsure };
    report({ id: step.id, outcome: stop ? { kind: 'stopped', stop } : { ...outcome, ...besides } });
  }
}
process.removeAllListeners('exit');
exit(0);
