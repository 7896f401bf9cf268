import { type Dialect, type Habits, moduleWith } from './dialect.ts';

const MODULES =
  `abc argparse array ast asyncio base64 binascii bisect calendar codecs collections concurrent configparser contextlib
  contextvars copy csv dataclasses datetime decimal difflib email enum fnmatch fractions functools getpass glob graphlib
  gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools json locale logging math mimetypes
  multiprocessing numbers operator os pathlib pickle platform pprint queue random re secrets shlex shutil signal socket
  sqlite3 ssl statistics string struct subprocess sys tarfile tempfile textwrap threading time tomllib traceback types
  typing unicodedata urllib uuid warnings weakref xml zipfile zlib zoneinfo`.split(/\s+/);

const BUILT_INS =
  `abs all any bool bytes chr dict dir divmod enumerate filter float format hash hex id input int iter len list map max min
  next object open ord pow print range repr reversed round set slice sorted str sum super tuple type vars zip`.split(
    /\s+/,
  );

const NAMES = {
  abc: 'ABC abstractmethod',
  collections: 'Counter OrderedDict defaultdict deque namedtuple',
  copy: 'deepcopy',
  dataclasses: 'asdict dataclass field replace',
  datetime: 'date datetime timedelta timezone',
  decimal: 'Decimal ROUND_HALF_UP',
  enum: 'Enum IntEnum StrEnum auto',
  fractions: 'Fraction',
  functools: 'cache lru_cache partial reduce wraps',
  itertools: 'accumulate chain combinations groupby islice permutations zip_longest',
  math: 'ceil floor gcd sqrt',
  operator: 'attrgetter itemgetter',
  pathlib: 'Path PurePosixPath',
  statistics: 'fmean mean median stdev',
  typing:
    'Any Callable Dict Generic Iterable Iterator List Literal Mapping NamedTuple Optional Protocol Sequence Set Tuple TypeVar TypedDict Union',
  'urllib.parse': 'parse_qs parse_qsl quote unquote urlencode urlparse',
};

export const python: Dialect = {
  indent: '    ',
  open: ':',
  close: '',
  spacing: '\n\n\n',
  emptyBody: 'pass',
  constructorName: '__init__',
  unwritten: (message) => `raise NotImplementedError("${message}")`,
  accessMarks: { getter: '@property\n', static: '@staticmethod\n', class: '@classmethod\n' },
  typeHead: (name, base) => `class ${name}${base ? `(${base})` : ''}`,
  recordHead: (name) => `@dataclass\nclass ${name}`,
  field: ({ name, type, value }) =>
    `${name}${type || !value ? `: ${type ?? 'object'}` : ''}${value ? ` = ${value}` : ''}`,
  constant: ({ name, value }) => `${name} = ${value}`,
  isStandard: (module) => MODULES.includes(module.split('.')[0] ?? ''),

  head({ before, name, parameters, result, owner }) {
    const needsSelf = owner && !before.includes('@staticmethod') && !/^\s*(?:self|cls)\b/.test(parameters);
    const list = [needsSelf && (before.includes('@classmethod') ? 'cls' : 'self'), parameters].filter(Boolean);
    const decorators = before.match(/^@.*\n/gm)?.join('') ?? '';
    const keyword = /\basync\b/.test(before) ? 'async def' : 'def';
    return `${decorators}${keyword} ${name}(${list.join(', ')})${result ? ` -> ${result}` : ''}`;
  },

  standardImport(name, { text }) {
    const module = moduleWith(name, NAMES);
    if (!module && !MODULES.includes(name)) return undefined;
    if (isVariable(name, text)) return undefined;
    const isDatetimeModule = name === 'datetime' && /\bdatetime\.(?:datetime|timedelta|date\.|date\(\w)/.test(text);
    if (module && !isDatetimeModule) {
      const isUsed = /^[A-Z]/.test(name) || new RegExp(`(?:@|: |-> )${name}\\b|(?<![\\w.])${name}[(.]`).test(text);
      return isUsed ? `from ${module} import ${name}` : undefined;
    }
    return new RegExp(`\\b${name}\\.`).test(text) ? `import ${name === 'urllib' ? 'urllib.parse' : name}` : undefined;
  },

  restate(module, { imported, local }) {
    if (imported === '*') return `import ${module}${local === module ? '' : ` as ${local}`}`;
    return `from ${module} import ${imported}${local === imported ? '' : ` as ${local}`}`;
  },

  projectImport: ({ name }, from, _file, habits) => `from ${moduleOf(from, habits)} import ${name}`,

  moduleImport(name, files, { text, path }, habits) {
    if (!text.includes(`${name}.`) || isVariable(name, text)) return undefined;
    const module = files.findLast((each) => each !== path && moduleOf(each, habits).split('.').at(-1) === name);
    if (!module) return undefined;
    const outer = moduleOf(module, habits).slice(0, -name.length - 1);
    return outer ? `from ${outer} import ${name}` : `import ${name}`;
  },

  offer: (name, _line, { text }) =>
    text.replace(/^__all__(?::[^=\n]+)? ?= ?[[(](\s*)/m, (start, gap) => `${start}"${name}",${gap || ' '}`),

  isBuiltIn: (name) => BUILT_INS.includes(name),

  newModule(module, { paths }) {
    if (module.startsWith('.')) return undefined;
    const path = module.replaceAll('.', '/');
    const isUnderSrc = paths.some((each) => each.startsWith(`src/${path.split('/')[0]}/`));
    return `${isUnderSrc ? 'src/' : ''}${path}.py`;
  },
};

/** A variable or a parameter may have the name of a module, such as `string`, `time` or `date`. */
function isVariable(name: string, text: string): boolean {
  return new RegExp(`^\\s*${name} *=|\\b(?:for|as) ${name}\\b|def \\w+\\((?:[^()]*, *)?${name}\\b`, 'm').test(text);
}

/** The tests show which folder modules are imported from. */
function moduleOf(path: string, { testImports, paths }: Habits): string {
  const parts = path.replace(/(?:\/__init__)?\.py$/, '').split('/');
  const roots = new Set(testImports.map(({ from }) => from.split('.')[0]));
  const root = parts.findIndex((part) => roots.has(part));
  const outermostPackage = parts.findIndex((_, at) =>
    paths.includes([...parts.slice(0, at + 1), '__init__.py'].join('/')),
  );
  return parts.slice([root, outermostPackage].find((at) => at >= 0) ?? Number(parts[0] === 'src')).join('.');
}
