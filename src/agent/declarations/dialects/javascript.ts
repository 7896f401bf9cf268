import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { Declaration } from '../../../code/facts.ts';
import { folderOf, under, withFoldersAbove } from '../../../code/graph/files.ts';
import { indentAt, lineStart } from '../../../code/syntax/blocks.ts';
import { JAVASCRIPT, SCRIPT_LIKE, skeletonOf } from '../../../code/syntax/lexicon.ts';
import { freeNamesIn } from '../../../code/syntax/words.ts';
import { escapePattern } from '../../../system/patterns.ts';
import { type Dialect, type Habits, moduleWith, type Signature, type Text } from './dialect.ts';

const NAMES = {
  'node:crypto': 'createHash createHmac randomBytes randomUUID',
  'node:events': 'EventEmitter',
  'node:fs': 'existsSync mkdirSync readFileSync readdirSync writeFileSync',
};
const MODULES = {
  fs: /\bfs\.\w/,
  os: /\bos\.\w/,
  path: /\bpath\.(?:\w+name|resolve|relative)\(/,
  crypto: /\bcrypto\.(?:create|randomB)/,
};
const COMMON_JS =
  /^const \{[\w$, ]+\} = require\(['"]\.[^\n]*\n|^\n*module\.exports = (?:[\w$]+|\{[\w$,\s]*\});?$\n?/gm;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const TYPED = /\.[cm]?tsx?$/;

export const javascript: Dialect = {
  indent: '  ',
  open: ' {',
  close: '}',
  constructorName: 'constructor',
  unwritten: (message) => `throw new Error('${message}');`,
  head: (signature) => headOf({ ...signature, result: undefined }),
  accessMarks: { getter: 'get ', static: 'static ', class: 'static ' },
  typeHead: (name, base) => `class ${name}${base ? ` extends ${base}` : ''}`,
  field: ({ name, value }) => `${name}${value ? ` = ${value}` : ''};`,
  constant: ({ name, value }) => `const ${name} = ${value};`,
  isStandard: isBuiltin,
  isBuiltIn: (name) => name in globalThis,
  publish,
  conform,
  retract,
  polish: awaitInAsync,

  offer(name, line, { text }) {
    if (!line.startsWith('import')) return withCommonExport(text, name, false);
    return text.replace(line, () =>
      line.replace(/^import (\w+) from/, 'import { default as $1 } from').replace('import', 'export'),
    );
  },

  standardImport(name, file, habits) {
    const module = moduleWith(name, NAMES);
    if (module) return importLine(`{ ${name} }`, module, file, habits);
    const isModule = Object.entries(MODULES).some(([each, use]) => each === name && use.test(file.text));
    const isVariable = isModule && new RegExp(`(?:const|let|var) ${name} `).test(file.text);
    return isModule && !isVariable ? importLine(name, `node:${name}`, file, habits) : undefined;
  },

  restate(module, { imported, local }, file, habits) {
    const isWhole = imported === '*' || imported === 'default';
    const renamed = imported === local ? local : `${imported}${isCommonJs(file, habits) ? ':' : ' as'} ${local}`;
    return importLine(isWhole ? local : `{ ${renamed} }`, module, file, habits);
  },

  projectImport(declaration, from, file, habits) {
    const relative = posix.relative(posix.dirname(file.path), from);
    const module = (relative.startsWith('../') ? '' : './') + withImportedExtension(relative, file, habits);
    const names = declaration.isDefault ? declaration.name : `{ ${declaration.name} }`;
    const isType = new RegExp(`\\b(?:interface|type) ${escapePattern(declaration.name)}\\b`).test(
      habits.read(from) ?? '',
    );
    return importLine(declaration.kind === 'type' && isType ? `type ${names}` : names, module, file, habits);
  },
};

export const typescript: Dialect = {
  ...javascript,
  needsTypes: true,
  head: headOf,
  recordHead: (name) => `interface ${name}`,
  field: ({ name, type, value }) => `${name}${type ? `: ${type}` : ''}${value ? ` = ${value}` : ''};`,
  polish: (declaration, file) =>
    declaration.name === 'constructor' ? declareAssigned(declaration, file) : awaitInAsync(declaration, file),
};

/** The script of a Vue or Svelte component, which exports nothing by name. */
export const component: Dialect = {
  ...typescript,
  prelude: '<script lang="ts">\n',
  preamble: () => '<script lang="ts">\n</script>',
  needsTypes: false,
  publish: undefined,
};

function headOf({ before, name, generics, parameters, result, owner }: Signature): string {
  const modifiers = owner ? /\b(?:public|private|protected|static|override|async|get|set) /g : /\basync /g;
  const isAsync = !/\basync /.test(before) && result?.startsWith('Promise<');
  const words = `${before.match(modifiers)?.join('') ?? ''}${isAsync ? 'async ' : ''}${owner ? '' : 'function '}`;
  return `${words}${name}${generics}(${parameters})${result && name !== 'constructor' ? `: ${result}` : ''}`;
}

function isInModulePackage(path: string, read: Habits['read']): boolean {
  const [nearest = ''] = withFoldersAbove(folderOf(path)).flatMap(
    (folder) => read(under(folder, 'package.json')) ?? [],
  );
  return /"type"\s*:\s*"module"/.test(nearest);
}

function isCommonJs({ path, text }: Text, { read, testImports }: Habits): boolean {
  if (!/\.c?js$/.test(path) || /^(?:import|export) /m.test(text)) return false;
  if (path.endsWith('.cjs') || /\brequire\(|\bexports\b/.test(text)) return true;
  if (isInModulePackage(path, read)) return false;
  // Jest and vitest compile `import`, whatever the package says.
  const tests = [...new Set(testImports.map(({ file }) => file))].filter((file) => !file.endsWith('.mjs'));
  return !tests.some((file) => /^import /m.test(read(file) ?? ''));
}

function importLine(names: string, module: string, file: Text, habits: Habits): string {
  return isCommonJs(file, habits) ? `const ${names} = require('${module}');` : `import ${names} from '${module}';`;
}

/** TypeScript projects import `./a`, `./a.js` or `./a.ts`, and each setting of the compiler takes only some. */
function withImportedExtension(path: string, file: Text, { testImports }: Habits): string {
  if (!TYPED.test(path)) return path;
  const example = [...file.facts.imports, ...testImports].find(({ from }) => from.startsWith('.'))?.from ?? '.js';
  return TYPED.test(example) ? path : path.replace(TYPED, SCRIPT.test(example) ? '.js' : '');
}

function publish({ name, span, exported }: Declaration, file: Text, habits: Habits): string {
  if (exported) return file.text;
  const isDefault = habits.testImports.some(
    ({ names, file: test }) =>
      names.some(({ imported, local }) => local === name && (imported === 'default' || imported === '*')) &&
      new RegExp(`(?<![\\w.])${escapePattern(name)}\\(`).test(habits.read(test) ?? ''),
  );
  if (isCommonJs(file, habits)) return withCommonExport(file.text, name, isDefault);
  const { text } = file;
  if (isDefault && !/^export default /m.test(text)) return `${text}\nexport default ${name};\n`;
  const overload = new RegExp(`^(?=(?:async )?function ${escapePattern(name)}[(<])`, 'gm');
  return `${text.slice(0, span.start).replace(overload, 'export ')}export ${text.slice(span.start)}`;
}

/** What is taken out here is put back in the right manner where it is needed. */
function conform(text: string, { path, text: before }: Text, { read }: Habits): string {
  const isModule = path.endsWith('.mjs') || (path.endsWith('.js') && isInModulePackage(path, read));
  if (!isModule || text.includes('createRequire')) return text;
  const skeleton = skeletonOf(text, JAVASCRIPT);
  const isNewCode = (line: string, at: number) =>
    !before.includes(line.trim()) && /[a-z]/.test(skeleton.slice(at, at + line.length));
  return text.replace(COMMON_JS, (line, at) => (isNewCode(line, at) ? '' : line)).replace(/^\n+/, '');
}

function withCommonExport(text: string, name: string, isDefault: boolean): string {
  const object = /^module\.exports = \{([^{}]*)\}/m.exec(text);
  if (object) {
    const members = (object[1] ?? '').trimEnd().replace(/,$/, '');
    const added = members.includes('\n') ? `,\n  ${name},\n` : `${members && ','} ${name} `;
    if (!members.includes('//')) return text.replace(object[0], () => `module.exports = {${members}${added}}`);
  }
  if (/\bexports\b/.test(text)) return `${text}module.exports.${name} = ${name};\n`;
  return `${text}\nmodule.exports = ${isDefault ? name : `{ ${name} }`};\n`;
}

function retract({ name, owner }: Declaration, text: string): string {
  if (owner) return text;
  const word = escapePattern(name);
  const listed = new RegExp(`(?<=[{,])\\s+${word}(?:,|(?=\\s*\\}))`);
  return text
    .replace(/^(?:module\.exports =|export) \{[^{}]*\}(?! from)/m, (list) =>
      list.replace(listed, '').replace(', }', ' }'),
    )
    .replace(new RegExp(`^(?:(?:module\\.)?exports(?:\\.${word})? =|export default) ${word};?\\n`, 'm'), '');
}

/** A design's signature often leaves out the `async` that its body needs. */
function awaitInAsync({ name, span }: Declaration, { text }: Text): string {
  const code = text.slice(span.start, span.end);
  // "await" in a comment or a string is only a word.
  const names = freeNamesIn(code, SCRIPT_LIKE);
  if (!names.has('await') || names.has('async')) return text;
  const marked = code.replace(new RegExp(`(?:function )?${escapePattern(name)}(?=[(<])`), 'async $&');
  return text.slice(0, span.start) + marked + text.slice(span.end);
}

/** TypeScript wants each field declared, and takes its type from what the constructor assigns. */
function declareAssigned({ owner, span }: Declaration, { text, facts }: Text): string {
  const assigned = [...text.slice(span.start, span.end).matchAll(/\bthis\.(#?\w+) = (\[\])?/g)];
  const isDeclared = (name: string) =>
    facts.declarations.some(
      (each) => each.owner === owner && each.name === name && !text.startsWith('this.', each.span.start),
    );
  const margin = indentAt(text, span.start);
  const fields = new Set(
    assigned
      .filter(([, name = '']) => !isDeclared(name))
      .map(([, name, isList]) => `${margin}${name}${isList ? ': any[]' : ''};\n`),
  );
  const start = lineStart(text, span.start);
  return fields.size > 0 ? `${text.slice(0, start)}${[...fields].join('')}\n${text.slice(start)}` : text;
}
