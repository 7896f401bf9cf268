// Stands in for a design's author where nobody is at the terminal: it answers pdca's questions from code that is right.
import { execFileSync } from 'node:child_process';

const JAVASCRIPT = `
const [call, ...files] = process.argv.slice(1);
const { inspect } = await import('node:util');
for (const file of files) {
  const { default: main, ...named } = await import('./' + file);
  Object.assign(globalThis, named, typeof main === 'function' ? { [main.name]: main } : main);
}
try {
  console.log(inspect(await (0, eval)(call), { depth: 9, breakLength: Infinity, compact: true }));
} catch (error) {
  console.log('throws', error.name);
}`;

const PYTHON = `
import ast, asyncio, importlib, sys
call, *files = sys.argv[1:]
sys.path.append("src")
names = {}
for file in files:
    names.update(vars(importlib.import_module(file[:-3].removeprefix("src/").removesuffix("/__init__").replace("/", "."))))
*setup, last = ast.parse(call).body
try:
    exec(compile(ast.Module(setup, []), "", "exec"), names)
    result = eval(ast.unparse(last), names)
    print(repr(asyncio.run(result) if asyncio.iscoroutine(result) else result))
except Exception as error:
    print("raises", type(error).__name__)`;

/** What a call gives in the `files` of a folder. An error or an `undefined` in a text that the design never names is nobody's intent: "either". */
export function referenceResult(call, { folder, files, design }) {
  const [program, ...args] = files[0].endsWith('.py')
    ? ['python3', '-B', '-c', PYTHON]
    : [process.execPath, '--input-type=module', '-e', JAVASCRIPT];
  const result = execFileSync(program, [...args, call, ...files], { cwd: folder, encoding: 'utf8' }).trim();
  const accident = /^(?:throws|raises) (\w+)|NaN|(?<=['\w ])undefined/.exec(result);
  return accident && !design.includes(accident[1] ?? accident[0]) ? 'either' : result;
}
