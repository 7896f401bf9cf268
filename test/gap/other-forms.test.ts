import { describe, expect, test } from 'vitest';
import { fence, rulings, statuses } from './rulings.ts';

const TOTAL = 'export function total(lines: number[]) { return lines.reduce((a, b) => a + b, 0); }';

describe('a file label that may not hold so far', () => {
  const block = fence('ts', 'export function total(lines: number[]): number;');
  const files = { 'src/routes.ts': 'start();', 'src/sums.ts': TOTAL };
  const listed = 'Create `src/sums.ts` too.\n\n';

  test('lets the declaration lie in another file that the design names', async () => {
    const design = `${listed}## Cart API (\`src/routes.ts\`)\n\n${block}`;
    expect(await statuses(design, files)).toContain('total: met');
    const stub = 'export function total(lines: number[]) { throw new Error("not implemented"); }';
    expect(await statuses(design, { ...files, 'src/sums.ts': stub })).toContain('total: stub');
  });

  test.each([
    ['the design does not name that file', `## Cart API (\`src/routes.ts\`)\n\n${block}`],
    ['the file is all of the heading', `${listed}## 2.1 \`src/routes.ts\` (new)\n\n${block}`],
    ['the lead-in names the file', `${listed}Add to \`src/routes.ts\`:\n\n${block}`],
  ])('but not if %s', async (_, design) => {
    expect(await statuses(design, files)).toContain('total: gap');
  });

  test('ends at a step that names another file, in any language', async () => {
    const design = `- [ ] **Шаг 1: Создать \`src/routes.ts\`**\n\n${block}`;
    expect(await statuses(design, files)).toContain('total: gap');
  });
});

describe('a declaration that is there in another form', () => {
  test('test code may lie among the tests, and a copy of designed code may not', async () => {
    const design = '## Functions\n\n- `test_empty_cart() -> None`\n- `total(lines) -> int`';
    const files = {
      'tests/test_cart.py':
        'def test_empty_cart():\n    assert total([]) == 0\ndef total(lines):\n    return sum(lines)',
    };
    expect(await statuses(design, files)).toEqual(['test_empty_cart: unverified', 'total: gap']);
  });

  test.each([
    ['export function orderWorker(job) { return ship(job); }', 'unverified'],
    ['export function orderWorker(job) { throw new Error("not implemented"); }', 'gap'],
    ['// OrderWorker\nstart(orderWorker);', 'gap'],
  ])('a bare name in a task, against %j, is %s', async (code, status) => {
    const design = '- [x] Implement `OrderWorker`';
    expect(await statuses(design, { 'src/worker.js': code })).toEqual([`OrderWorker: ${status}`]);
  });

  test.each([
    ['PAGE = """<script>\nfunction loadCart() { draw(); }\n</script>"""', 'unverified'],
    ['PAGE = """<script>\nloadCart();\n</script>"""', 'gap'],
  ])('a function, against the page %j, is %s', async (code, status) => {
    const design = fence('js', 'function loadCart() {}');
    expect(await statuses(design, { 'ui.py': code })).toEqual([`loadCart: ${status}`]);
  });

  test('a field in a table may be that of the namesake in another language', async () => {
    const rows = ['price', 'size', 'placedAt', 'note'].map((name) => `| \`${name}\` | string |`).join('\n');
    const design = `In \`web/types.ts\`, nothing changes.\n\n## Order entity\n\n| Field | Type |\n|---|---|\n${rows}`;
    const files = {
      'web/types.ts': 'export interface Order { price: string; size: string }',
      'api/Order.cs': 'public class Order { public string PlacedAt { get; set; } }',
    };
    expect(await statuses(design, files)).toEqual(
      expect.arrayContaining(['Order.placedAt: unverified', 'Order.note: gap']),
    );
  });
});

describe('a missing file in a folder that nothing else has', () => {
  test.each([
    ['- [x] Port the cart\n  - Reference: `legacy/store/cart.ts`', 'unverified'],
    ['- [x] Create `legacy/store/cart.ts`', 'gap'],
    ['- [x] Cart: `legacy/store/cart.ts` (new)', 'gap'],
    ['- [x] Cart model in `legacy/store/cart.ts`', 'gap'],
    ['- [x] Create `legacy/main.ts`\n  - Cart: `legacy/store/cart.ts`', 'gap'],
  ])('%j is %s', async (design, status) => {
    expect(await statuses(design, { 'src/main.ts': TOTAL })).toContain(`legacy/store/cart.ts: ${status}`);
  });

  test('is a gap if its first folder is there', async () => {
    const design = '- [x] Port the cart\n  - Cart: `src/store/cart.ts`';
    expect(await statuses(design, { 'src/main.ts': TOTAL })).toEqual(['src/store/cart.ts: gap']);
  });
});

describe('what is deployed', () => {
  test.each([
    ['command: --secret=$COOKIE_SECRET', 'unverified'],
    ['environment:\n      COOKIE_SECRET: $COOKIE_SECRET', 'gap'],
    ['# command: --secret=$COOKIE_SECRET', 'gap'],
  ])('a variable, against %j, is %s', async (line, status) => {
    const files = { 'compose.yaml': `services:\n  proxy:\n    ${line}` };
    expect(await statuses(fence('env', 'COOKIE_SECRET=x'), files)).toEqual([`COOKIE_SECRET: ${status}`]);
  });

  test('a tool that a job installs needs no manifest', async () => {
    const files = { '.github/workflows/ci.yml': 'steps:\n  - run: pip install diff-cover' };
    expect(await statuses(fence('sh', 'pip install diff-cover httpx'), files)).toEqual([
      'diff-cover: unverified',
      'httpx: gap',
    ]);
  });

  test('a gateway may route an endpoint', async () => {
    const files = { 'infra/api.tf': 'resource "aws_api_gateway_resource" "a" { path_part = "carts" }' };
    expect(await statuses('- `GET /carts`\n- `GET /orders`', files)).toEqual([
      'GET /carts: unverified',
      'GET /orders: gap',
    ]);
  });

  test('a framework may make an indexed table of a class', async () => {
    const design = fence('sql', 'CREATE TABLE Entry (start REAL);');
    const index = { 'db/index.sql': 'CREATE INDEX by_start ON Entry(start);' };
    expect(await statuses(design, index)).toContain('Entry.start: gap');
    const files = { ...index, 'Entry.swift': '@Model class Entry { var start: Date }' };
    expect(await statuses(design, files)).toContain('Entry.start: unverified');
  });
});

test.each([
  [
    'bridge.ts',
    "expose('app', {\n  open() {},\n  stat(path: string): Info {\n    return ask(path);\n  },\n});",
    'unverified',
  ],
  ['bridge.d.ts', 'export interface App {\n  open(): void\n  stat(path: string): Info\n}', 'unverified'],
  ['bridge.ts', "show('app', stat(path));", 'gap'],
])('a method that is shown alone, in %s with %j', async (file, code, status) => {
  const design = `In \`src/${file}\`, add:\n\n${fence('ts', 'stat(path: string): Info {\n  return ask(path);\n}')}`;
  expect(await statuses(design, { [`src/${file}`]: code })).toContain(`stat: ${status}`);
});

test.each(['00xx', 'TIMESTAMP'])('%s stands for the number of a migration', async (number) => {
  const files = { 'db/versions/0019_add_devices.py': 'upgrade = 1' };
  const [status] = await statuses(`Create \`db/versions/${number}_add_devices.py\`.`, files);
  expect(status).toMatch(/: met$/);
});

test.each(['Delete the following old files (2 in all):', '删除以下旧文件（共 2 个）：'])(
  'the list under the item %j',
  async (item) => {
    const design = `1. ${item}\n   - \`src/gone.ts\`\n   - \`src/left.ts\`\n2. Create:\n   - \`src/new.ts\``;
    const found = await statuses(design, { 'src/left.ts': 'start();', 'src/new.ts': 'start();' });
    expect(found).toEqual(expect.arrayContaining(['src/gone.ts: met', 'src/left.ts: gap', 'src/new.ts: met']));
  },
);

test.each([
  ['mail.py', 'def log_delivery(status):\n    save(status)', 'unverified'],
  ['mail.py', 'def log_delivery(status):\n    raise NotImplementedError', 'gap'],
  ['mail.js', 'export function log_delivery(status) { save(status); }', 'gap'],
])('a function in a design without a language, against %s with %j, is %s', async (file, code, status) => {
  const design = '## Functions\n\n- `logDelivery(status)` - keeps the status';
  expect(await statuses(design, { [`src/${file}`]: code })).toEqual([`logDelivery: ${status}`]);
});

test.each([
  ['export const mailer = { send(to: string) { post(to); }, close() { end(); } };', 'unverified'],
  ['export class SmtpMailer { send(to: string) { post(to); } close() { end(); } }', 'unverified'],
  ['export class SmtpMailer { send(to: string) { post(to); } }', 'gap'],
  ['export class Blackmailer { send(to: string) { post(to); } close() { end(); } }', 'gap'],
  ['export class MockMailer { send(to: string) { post(to); } close() { end(); } }', 'gap'],
  ['export class Socket { send(to: string) { post(to); } close() { end(); } }', 'gap'],
])('an interface that is not declared, against %j, is %s', async (code, status) => {
  const design = fence('ts', 'interface Mailer {\n  send(to: string): void;\n  close(): void;\n}');
  expect(await statuses(design, { 'src/mail.ts': code })).toContain(`Mailer.send: ${status}`);
});

test.each([
  'Expected: FAIL, with `Cannot find module "../src/lib/cart.js"`.',
  fence('text', 'src/\n  types/\n    cart.ts  # 共享类型（若需要）'),
  '## Database\n\n### Members\n\nJunction table of users.\n\n| Column | Type |\n|---|---|\n| user_id | UUID |',
])('%j asks for no file and for no table of that name', async (design) => {
  const found = await statuses(design, { 'src/lib/other.ts': 'start();', 'db/1.sql': 'create table a (id int);' });
  expect(found.filter((each) => /^(?:src|Junction).*: gap$/.test(each))).toEqual([]);
});

test.each([
  ['All paths follow `/web-api/v1/*`.', 'unverified'],
  ['', 'gap'],
])('an endpoint under a prefix, where the design says %j, is %s', async (words, status) => {
  const code =
    "import express from 'express';\nconst app = express();\napp.get('/web-api/v1/users', (_, res) => res.json(load()));\napp.listen(80);";
  const design = `## API\n\n${words}\n\n- \`GET /users\``;
  expect(await statuses(design, { 'src/app.js': code })).toContain(`GET /users: ${status}`);
});

test.each(['**`skip(count)`** returns the rest.', '**`skip()`** is new. It moves on.', 'Add **`skip(count)`** too.'])(
  'the item %j declares a function',
  async (item) => {
    expect(await statuses(`## What changes\n\n- ${item}`, { 'src/a.js': 'start();' })).toContain('skip: gap');
  },
);

test.each([
  ['export function send(to: string) { post(to); }\nexport function close() { end(); }', 'unverified'],
  ['function send(to: string) { post(to); }\nfunction close() { end(); }', 'gap'],
])('an interface, against its module %j, is %s', async (code, status) => {
  const design = `Create \`src/mailer.ts\`.\n\n## API\n\n${fence('ts', 'interface Mailer {\n  send(to: string): void;\n  close(): void;\n}')}`;
  expect(await statuses(design, { 'src/mailer.ts': code })).toContain(`Mailer.send: ${status}`);
});

test.each([
  ['export const reply = (job) => ({ jobId: job.id, state: job.state, progress: 0 });', 'unverified'],
  ['export const reply = (job) => ({ jobId: job.id, state: job.state }); // progress', 'gap'],
  [
    'export interface Status { jobId: string; state: string; progress: number }\nshow(a.jobId, a.state, a.progress);',
    'gap',
  ],
])('a type of data, against %j, is %s', async (code, status) => {
  const type = fence('ts', 'interface JobReply {\n  jobId: string;\n  state: string;\n  progress: number;\n}');
  const design = `Create \`src/jobs.ts\`.\n\n## Data\n\n${type}`;
  expect(await statuses(design, { 'src/jobs.ts': code })).toContain(`JobReply: ${status}`);
});

test.each([
  ['The fallback at `src/nodes/merge.py:810` shows that this is enough.', 'unverified'],
  ['- Modify: `src/nodes/merge.py:810`', 'gap'],
])('a missing file in %j is %s', async (design, status) => {
  expect(await statuses(design, { 'src/nodes/split.py': 'start()' })).toContain(`src/nodes/merge.py: ${status}`);
});

test.each([
  ['interface ImportMetaEnv {\n  readonly VITE_URL: string;\n}', 'unverified'],
  ['// interface ImportMetaEnv', 'gap'],
])('an interface, against the declaration file %j, is %s', async (code, status) => {
  const design = fence('ts', 'interface ImportMetaEnv {\n  VITE_URL: string;\n}');
  expect(await statuses(design, { 'src/main.ts': 'start();', 'src/env.d.ts': code })).toContain(
    `ImportMetaEnv: ${status}`,
  );
});

test.each([
  ['<update id="addLike">update article set likes = likes + 1</update>', 'met'],
  ['<!-- <update id="addLike">update article</update> -->', 'gap'],
])("a mapper's method, against the statement %j, is %s", async (statement, status) => {
  const design = `Add to \`ArticleMapper.java\`:\n\n${fence('java', 'public int addLike(Long id);')}`;
  const files = {
    'src/main/java/blog/ArticleMapper.java': 'public interface ArticleMapper {\n  public int addLike(Long id);\n}',
    'src/main/resources/ArticleMapper.xml': `<mapper namespace="blog.ArticleMapper">${statement}</mapper>`,
  };
  expect(await statuses(design, files)).toContain(`addLike: ${status}`);
});

test('a file at the root is not taken for the longer path that ends like it', async () => {
  const design = `Create \`lib/auth/middleware.ts\`.\n\n## \`middleware.ts\`\n\n${fence('ts', 'export function guard(request);')}`;
  const files = {
    'lib/auth/middleware.ts': TOTAL,
    'middleware.ts': 'export function guard(request) { return check(request); }',
  };
  expect(await statuses(design, files)).toContain('guard: met');
});

test('an expression body that the design itself gives is no placeholder', async () => {
  const code = 'class Band {\n  fun read(data: ByteArray): String = ""\n}';
  expect(await statuses(fence('kotlin', code), { 'Band.kt': code })).toContain('Band.read: met');
});

test('a file in a submodule that is not checked out says so', async () => {
  const files = { '.gitmodules': '[submodule "web"]\n\tpath = web\n', 'api/main.ts': TOTAL };
  expect(await rulings('Create `web/src/App.tsx`.', files)).toEqual([
    'web/src/App.tsx: gap; its submodule, web, is not checked out',
  ]);
});
