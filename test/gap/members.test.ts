import { describe, expect, test } from 'vitest';
import { fence, rulings, statuses } from './rulings.ts';

/** A type with the fields `id` and `age`, given the type of `age`; then a number and a text in that language. */
const TYPES = {
  ts: [(age) => `export interface User { id: string; age: ${age}; }`, 'number', 'string'],
  py: [(age) => `class User:\n    id: str\n    age: ${age}`, 'int', 'Optional[str]'],
  go: [(age) => `package a\ntype User struct {\n  id string\n  age ${age}\n}`, 'int64', '*string'],
  rs: [(age) => `pub struct User { id: String, age: ${age} }`, 'u32', "&'static str"],
  java: [(age) => `record User(String id, ${age} age) {}`, 'Integer', 'String'],
  kt: [(age) => `data class User(val id: String, val age: ${age})\n`, 'Int', 'String?'],
  cs: [(age) => `class User { public string id { get; } public ${age} age { get; } }`, 'long', 'string'],
  swift: [(age) => `struct User {\n  let id: String\n  var age: ${age}\n}`, 'Int', 'String'],
  dart: [(age) => `class User { final String id; final ${age} age; }`, 'int', 'String?'],
  php: [(age) => `<?php class User { public string $id; public ${age} $age; }`, 'int', '?string'],
  c: [(age) => `struct User { char *id; ${age} age; };`, 'int', 'char *'],
  cpp: [(age) => `struct User { std::string id; ${age} age; };`, 'unsigned', 'std::string'],
};

describe.each(Object.entries(TYPES))('a field in .%s', (extension, [typeWith, number, text]) => {
  const against = (source) => statuses(fence(extension, typeWith(number)), { [`user.${extension}`]: source });

  test('is met as designed', async () => {
    expect(await against(typeWith(number))).toEqual(['User: met', 'User.id: met', 'User.age: met']);
  });

  test('is a gap when it is a text and no number', async () => {
    expect(await against(typeWith(text))).toEqual(['User: met', 'User.id: met', 'User.age: gap']);
  });

  test('is a gap when only another type has it', async () => {
    const other = typeWith(number)
      .replace('User', 'Admin')
      .replace(/^package a|^<\?php/, '');
    const source = `${typeWith(number).replace(/(?<!pack)age/, 'born')}\n${other}`;
    expect(await against(source)).toEqual(['User: met', 'User.id: met', 'User.age: gap']);
  });
});

test.each([
  ['string[]', 'Array<string>', 'met'],
  ['string', 'UserId', 'met'],
  ['string', "'a' | 'b'", 'met'],
  ['Promise<User>', 'User | null', 'met'],
  ['Date', 'string', 'met'],
  ['number', 'string | undefined', 'gap'],
  ['number', "'a' | 'b'", 'gap'],
  ['boolean', 'number', 'gap'],
  ['User[]', 'User', 'gap'],
  ['Promise<User>', 'Promise<void>', 'gap'],
  ['Promise<string[]>', 'Promise<number[]>', 'gap'],
])('the result %s, written %s: %s', async (designed, written, status) => {
  const returning = (type) => `export function find(): ${type} { return load(); }`;
  expect(await statuses(fence('ts', returning(designed)), { 'a.ts': returning(written) })).toEqual([`find: ${status}`]);
});

const CONSTANTS = {
  ts: (value) => `export const LIMIT = ${value};`,
  py: (value) => `LIMIT: Final = ${value}`,
  go: (value) => `package a\nconst LIMIT = ${value}`,
  rs: (value) => `pub const LIMIT: u32 = ${value};`,
  kt: (value) => `const val LIMIT = ${value}\n`,
  swift: (value) => `let LIMIT = ${value}`,
  dart: (value) => `const LIMIT = ${value};`,
  php: (value) => `<?php const LIMIT = ${value};`,
  rb: (value) => `LIMIT = ${value}`,
  c: (value) => `#define LIMIT ${value} /* seconds */\n`,
  cpp: (value) => `constexpr int LIMIT = ${value};`,
};

test.each(Object.entries(CONSTANTS))('a constant in .%s has its value', async (extension, define) => {
  const against = (value) => statuses(fence(extension, define('3600')), { [`a.${extension}`]: define(value) });
  expect([await against('60 * 60'), await against('60')]).toEqual([['LIMIT: met'], ['LIMIT: gap']]);
});

test.each([
  ["'/login'", '`/login`', 'met'],
  ['5', 'Number(process.env.LIMIT ?? 5)', 'met'],
  ["['a', 'b']", '["a", "b",] as const', 'met'],
  ["['a', 'b']", "['a', 'b', 'c']", 'met'],
  ["['a', 'b', ...]", "['a', 'b', 'c']", 'met'],
  ["'/login'", "'/signin'", 'gap'],
  ['true', 'false', 'gap'],
  ['5', '-5', 'gap'],
  ['5', '[]', 'gap'],
  ['5', 'undefined', 'gap'],
  ['5', 'OTHER', 'gap'],
  ['7', 'OTHER', 'met'],
  ["['a', 'b']", '[]', 'gap'],
  ['[1, 2, 4]', '[1, 2, 8]', 'gap'],
])('the value %s, written %s: %s', async (designed, written, status) => {
  const files = { 'a.ts': `const OTHER = 7;\n${CONSTANTS.ts(written)}` };
  expect(await statuses(fence('ts', CONSTANTS.ts(designed)), files)).toEqual([`LIMIT: ${status}`]);
});

test('a constant is not met by a type, nor by a function', async () => {
  for (const source of ['export type LIMIT = 5;', 'export function LIMIT() { return load(); }']) {
    expect(await statuses(fence('ts', CONSTANTS.ts('5')), { 'a.ts': source })).toEqual(['LIMIT: gap']);
  }
});

test('a field is not met by a method that takes arguments', async () => {
  const design = fence('ts', 'export class User { age: number; }');
  const method = 'export class User { age(at: Date) { return since(at); } }';
  expect(await statuses(design, { 'a.ts': method })).toEqual(['User: met', 'User.age: gap']);
});

test('members may be inherited, renamed for JSON, or more than the design has', async () => {
  const design = fence('java', 'class User { long id; String nick_name; void rename(String to) { set(to); } }');
  const files = {
    'Base.java': 'class Base { long id; }',
    'User.java': `class User extends Base {
      @JsonProperty("nick_name") String nick; int age;
      void rename(String name, boolean force) { set(name); } }`,
  };
  expect(await statuses(design, files)).toEqual(
    ['User', 'User.id', 'User.nick_name', 'User.rename'].map((name) => `${name}: met`),
  );
});

test('a missing enum member or parameter is named', async () => {
  const design = fence('ts', 'export enum Role { Admin, Guest }\nexport function grant(id: string, role: Role): void;');
  const files = { 'a.ts': 'export enum Role { Admin, Guests }\nexport function grant(id: string) { save(id); }' };
  expect(await rulings(design, files)).toEqual([
    'Role: met',
    'Role.Admin: met',
    'Role.Guest: gap; `Role` has no such member; did you mean `Guests`?',
    'grant: gap; it takes 1 parameter where the design has 2: `role` is missing',
  ]);
});

test('props that a library computes are unverified, and others still missed', async () => {
  const design = fence('ts', 'interface CardProps { tone: string; children: Node; title: string }');
  const source = `const styles = cva('card', { variants: { tone: { dark: 'a' } } });
    interface CardProps extends HTMLAttributes<Div>, VariantProps<typeof styles> {}`;
  expect(await statuses(design, { 'card.ts': source })).toEqual([
    'CardProps: met',
    'CardProps.tone: unverified',
    'CardProps.children: unverified',
    'CardProps.title: gap',
  ]);
});

test('a constant inside a function counts in the file that the design names, unless it must be exported', async () => {
  const files = { 'src/page.ts': 'export function page() { const LIMITS = { rows: 5 }; return cut(LIMITS); }' };
  const against = (code) => statuses(fence('ts', `// src/page.ts\n${code}`), files);
  expect(await against('const LIMITS = { rows: 5 };')).toEqual(['src/page.ts: met', 'LIMITS: met', 'LIMITS.rows: met']);
  expect(await against('export const LIMITS = load();')).toEqual(['src/page.ts: met', 'LIMITS: gap']);
});

test.each([
  ['ts', 'class Cart { get size(): number }', 'class Cart { size = 0 }', 'met'],
  [
    'ts',
    'class Cart { get size(): number }',
    'class Cart { get size(): number { throw new Error("not implemented") } }',
    'stub',
  ],
  ['py', 'class Cart:\n  @property\n  def size(self) -> int: ...', 'class Cart:\n  size = 0', 'met'],
  ['py', 'class Cart:\n  size: int', 'class Cart:\n  @property\n  def size(self): raise NotImplementedError', 'stub'],
])('a getter and a field are one member, in %s: %j against %j', async (tag, design, code, status) => {
  expect(await statuses(fence(tag, design), { [`cart.${tag}`]: code })).toEqual(['Cart: met', `Cart.size: ${status}`]);
});

test.each([
  [
    'ruby',
    'class Cart\n  def clear\n  end\nend',
    'cart.rb',
    'class Cart\nend',
    'class Admin::Cart\n def clear\n  drop\n end\nend',
  ],
  [
    'csharp',
    'class Cart { void clear(); }',
    'cart.cs',
    'namespace Shop;\npartial class Cart {}',
    'namespace Admin;\npartial class Cart { void clear() { Drop(); } }',
  ],
])('a namesake in another namespace does not reopen a type: %s', async (tag, code, path, own, other) => {
  const design = `\`shop/${path}\`\n\n${fence(tag, code)}`;
  expect(await statuses(design, { [`shop/${path}`]: own, [`admin/${path}`]: other })).toContain('Cart.clear: gap');
});

test('a method that only calls a stub is one, unless a subclass overrides that stub', async () => {
  const design = fence('ts', 'class Cart { total(): number }');
  const cart = `export class Cart { total() { return this.sum(); } sum() { throw new Error('not implemented'); } }`;
  const heir = `import { Cart } from './cart'; export class Basket extends Cart { sum() { return add(this.items); } }`;
  expect(await statuses(design, { 'cart.ts': cart })).toEqual(['Cart: met', 'Cart.total: stub']);
  expect(await statuses(design, { 'cart.ts': cart, 'basket.ts': heir })).toEqual(['Cart: met', 'Cart.total: met']);
});

test('a schema keeps its fields inside a wrapper', async () => {
  const design = fence('ts', 'const Body = Type.Object({ title: Type.String(), due: Type.String() });');
  const files = { 'a.ts': 'export const Body = Type.Partial(Type.Object({ title: Type.String() }));' };
  expect(await statuses(design, files)).toEqual(['Body: met', 'Body.title: met', 'Body.due: gap']);
});

describe('a method that is listed without its class', () => {
  const RENDER = '  render(pages) {\n    return pages.join();\n  }\n';
  const feed = `export class FeedOutput {\n${RENDER}}\n`;
  const sitemap = (body = '', base = '') => `export class SitemapOutput ${base}{\n${body}}\n`;
  const LISTED = '- `render(pages)`: gives the XML.\n';
  const statusOf = async (design, files) => (await statuses(design, files)).find((each) => each.startsWith('render'));

  test.each([
    `Add a class \`SitemapOutput\`, like \`FeedOutput\`. Its methods:\n\n${LISTED}`,
    `\`FeedOutput\` is there already.\n\nAdd a class \`SitemapOutput\` with:\n\n${LISTED}`,
    `## \`src/outputs.js\`\n\nA new class \`SitemapOutput\` has these methods:\n\n${LISTED}`,
    `## SitemapOutput\n\n${LISTED}`,
    `Add a class \`SitemapOutput\` with:\n\n${LISTED}\nOut of scope: \`FeedOutput\` stays as it is.\n`,
    '## `SitemapOutput` in `src/outputs.js`\n\n### `render(pages)`\n\nGives the XML.\n',
    `The new \`SitemapOutput\` is an output.\n\n## Methods\n\n${LISTED}`,
    '## `src/outputs.js`\n\n`SitemapOutput(base)` makes an output. `render(pages)` gives the XML.\n',
  ])('is met only by the class that the design speaks of: %s', async (design) => {
    const against = (code) => statusOf(design, { 'src/outputs.js': code });
    expect(await against(feed + sitemap())).toBe('render: gap');
    expect(await against(feed + sitemap(RENDER))).toBe('render: met');
    expect(await against(feed + sitemap('', 'extends FeedOutput '))).toBe('render: met');
  });

  test.each([`## SitemapOutput\n\n${LISTED}`, `Add a class \`SitemapOutput\` with:\n\n${LISTED}`])(
    'is a gap while that class is still to be written: %s',
    async (design) => {
      expect(await rulings(design, { 'src/feed.js': feed })).toContainEqual(
        expect.stringMatching(/^render: gap.*FeedOutput\.render/),
      );
    },
  );

  test.each([
    [`Add a class \`Feed\` with:\n\n${LISTED}`, 'FeedOutput'],
    [`## FeedOutput\n\n${LISTED}`, 'Feed'],
    [`Add a class \`Page\`. Remove these methods:\n\n${LISTED}`, 'Feed'],
  ])('is a gap in %j, where %s has it', async (design, owner) => {
    expect(await statusOf(design, { 'src/feed.js': feed.replace('FeedOutput', owner) })).toBe('render: gap');
  });

  test.each([
    `Add a class \`Page\`. The feed gets a new method:\n\n${LISTED}`,
    `Add a class \`Page\`.\n\n## Changes to the feed\n\n${LISTED}`,
    `Add an enum \`Status\`.\n\n## Methods\n\n${LISTED}`,
    `## PayPal\n\n${LISTED}`,
  ])('is met by `Feed` in %j', async (design) => {
    expect(await statusOf(design, { 'src/feed.js': feed.replace('FeedOutput', 'Feed') })).toBe('render: met');
  });

  test.each([
    `## Functions\n\n${LISTED}`,
    `## \`src/feed.js\`\n\nPages are of the class \`Page\`.\n\n${LISTED}`,
    `\`FeedOutput\` turns each \`Page\` of \`src/page.js\` into XML.\n\n## Methods\n\n${LISTED}`,
    `## FeedOutput\n\nAdd a class \`Page\`.\n\n${LISTED}`,
    `Add a class \`FeedError\`, which these throw:\n\n${LISTED}`,
  ])('is met where the design speaks of no other owner: %s', async (design) => {
    expect(await statusOf(design, { 'src/feed.js': feed, 'src/page.js': 'export class Page {}\n' })).toBe(
      'render: met',
    );
  });
});
