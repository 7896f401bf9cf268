import { describe, expect, it } from 'vitest';
import { build, fenced } from './harness.ts';

const designOf = (parts) =>
  `# Feature\n\n${Object.entries(parts)
    .map(([file, code]) => `## \`${file}\`\n\n${fenced(code, file.split('.').at(-1))}\n`)
    .join('\n')}`;

describe('what the design states completely', () => {
  it('needs no request: types, fields, enum members, constants and whole functions', async () => {
    const design = designOf({
      'src/shop.ts': `export const LIMIT = 20;
export const CURRENCY = 'EUR';
export enum Size { Small, Large }
export type State = 'open' | 'paid';
export interface Order {
  id: string;
  buyer: Buyer;
}
export function isFull(count: number): boolean {
  return count >= LIMIT;
}`,
      'src/buyer.ts': 'export interface Buyer {\n  name: string;\n}',
    });
    const shop = `import { log } from './log.js';

export const LIMIT = 10;

export enum Size {
  Small,
}

export type State = 'open';

export interface Order {
  id: string;
  note?: string;
}

/** Says hello. */
export function open(): void {
  log('open');
}
`;
    const { project, asked, gaps } = await build(design, { 'src/shop.ts': shop });
    expect({ asked, gaps }).toEqual({ asked: [], gaps: [] });
    expect(project.read('src/shop.ts')).toMatchInlineSnapshot(`
      "import { log } from './log.js';
      import type { Buyer } from './buyer.js';

      export const LIMIT = 20;

      export enum Size {
        Small,
        Large,
      }

      export type State = 'open' | 'paid';

      export interface Order {
        id: string;
        note?: string;
        buyer: Buyer;
      }

      export const CURRENCY = 'EUR';

      /** Says hello. */
      export function open(): void {
        log('open');
      }

      export function isFull(count: number): boolean {
        return count >= LIMIT;
      }
      "
    `);
  });

  it('deletes the files and declarations that go', async () => {
    const design = `# Tidy\n\n- Delete \`lib/old.js\`.\n\n## \`lib/a.js\`\n\n- \`legacy(x)\`: removed.\n- \`keep(x)\`: gives x.\n`;
    const a =
      'function keep(x) {\n  return x;\n}\n\n// The old way.\nfunction legacy(x) {\n  return x;\n}\n\nmodule.exports = { keep, legacy };\n';
    const { project, gaps } = await build(design, { 'lib/old.js': 'exports.old = () => 1;\n', 'lib/a.js': a });
    expect({ gaps, old: project.has('lib/old.js') }).toEqual({ gaps: [], old: false });
    expect(project.read('lib/a.js')).toBe('function keep(x) {\n  return x;\n}\n\nmodule.exports = { keep };\n');
  });
});

describe('a reply', () => {
  it('gives only its declaration, with the helpers and imports that this needs, in CommonJS', async () => {
    const design = designOf({ 'lib/tag.js': 'function tagOf(text);', 'lib/trim.js': 'function trimmed(text);' });
    const tagOf = `import { createHash, randomUUID } from 'crypto';
import lodash from 'lodash';

const LENGTH = 8;
const unused = () => randomUUID();

export function tagOf(text) {
    return digest(trimmed(text)).slice(0, LENGTH);
}

function digest(text) {
    return createHash('sha1').update(text).digest('hex');
}`;
    const files = {
      'lib/tag.js':
        "'use strict';\r\n\r\nfunction first(list) {\r\n  return list[0];\r\n}\r\n\r\nmodule.exports = { first };\r\n",
    };
    const { project } = await build(design, files, { tagOf, trimmed: 'const trimmed = (text) => text.trim();' });
    expect(project.read('lib/tag.js')).not.toMatch(/(?<!\r)\n/);
    expect(project.read('lib/tag.js').replaceAll('\r', '')).toMatchInlineSnapshot(`
      "'use strict';

      const { createHash } = require('crypto');
      const { trimmed } = require('./trim.js');

      const LENGTH = 8;

      function first(list) {
        return list[0];
      }

      function tagOf(text) {
        return digest(trimmed(text)).slice(0, LENGTH);
      }

      function digest(text) {
        return createHash('sha1').update(text).digest('hex');
      }

      module.exports = { first, tagOf };
      "
    `);
    expect(project.read('lib/trim.js')).toBe(
      'const trimmed = (text) => text.trim();\n\nmodule.exports = { trimmed };\n',
    );
  });

  it('leaves nothing behind when a better one takes its place', async () => {
    const design =
      '# Words\n\n## `words.py`\n\n- `first_word(text)`: the first word. Raises `ValueError` for blank text.\n  - `first_word("")` raises ValueError\n';
    const old = '"""Words."""\n\n\ndef main():\n    print(1)\n\n\nif __name__ == "__main__":\n    main()\n';
    const { project, outcomes } = await build(
      design,
      { 'words.py': old },
      {
        first_word: [
          'def first_word(text):\n    return split(text)[0]\n\ndef split(text):\n    return re.findall(r"\\w+", text)',
          'def first_word(text):\n    if not text.strip():\n        raise ValueError(text)\n    return shlex.split(text)[0]',
        ],
      },
    );
    expect(outcomes).toHaveLength(2);
    expect(project.read('words.py')).toMatchInlineSnapshot(`
      """"Words."""

      import re
      import shlex


      def main():
          print(1)


      def first_word(text):
          if not text.strip():
              raise ValueError(text)
          return shlex.split(text)[0]


      def split(text):
          return re.findall(r"\\w+", text)


      if __name__ == "__main__":
          main()
      "
    `);
  });
});

describe('routes', () => {
  it('puts a fixed path above a pattern that would take it', async () => {
    const app = `import express from 'express';

const app = express();
const items = [];

app.get('/items/:id', (req, res) => res.json(items[req.params.id]));

app.listen(3000);
`;
    const design =
      '# Items\n\n| Method | Path | Does |\n|---|---|---|\n| GET | `/items/count` | Gives their number. |\n| DELETE | `/items/:id` | Drops one item. |\n';
    const { project, gaps, prompts } = await build(
      design,
      { 'src/app.js': app },
      {
        'GET /items/count':
          "const app = express();\napp.get('/items/count', (req, res) => {\n  res.json(items.length);\n});\napp.listen(80);",
        'DELETE /items/:id': "app.delete('/items/:id', (req, res) => res.json(items.splice(req.params.id, 1)));",
      },
    );
    expect(gaps).toEqual([]);
    expect(project.read('src/app.js')).toMatchInlineSnapshot(`
      "import express from 'express';

      const app = express();
      const items = [];

      app.get('/items/count', (req, res) => {
        res.json(items.length);
      });

      app.get('/items/:id', (req, res) => res.json(items[req.params.id]));

      app.delete('/items/:id', (req, res) => res.json(items.splice(req.params.id, 1)));

      app.listen(3000);
      "
    `);
    expect(prompts['GET /items/count']).toMatchInlineSnapshot(`
      "This code exists already:
      \`\`\`javascript
      const app = express();
      const items = [];
      import express from 'express';
      app.get('/items/:id', (req, res) => res.json(items[req.params.id]));
      \`\`\`

      Write the JavaScript route \`GET /items/count\`. Gives their number."
    `);
  });

  it('writes a decorated handler', async () => {
    const app = 'from flask import Flask\n\napp = Flask(__name__)\n\nif __name__ == "__main__":\n    app.run()\n';
    const route = '@app.get("/health")\ndef health():\n    return {"time": time.time()}';
    const { project, gaps } = await build(
      '# Health\n\n### GET /health\n\nGives the time.\n',
      { 'app.py': app },
      { 'GET /health': route },
    );
    expect(gaps).toEqual([]);
    expect(project.read('app.py')).toMatchInlineSnapshot(`
      "from flask import Flask
      import time

      app = Flask(__name__)


      @app.get("/health")
      def health():
          return {"time": time.time()}


      if __name__ == "__main__":
          app.run()
      "
    `);
  });
});

it('does not take a docstring for the code of a function', async () => {
  const design = '# A\n\n## `a.py`\n\n```python\ndef twice(n: int) -> int:\n    """Two times n."""\n```\n';
  const built = await build(design, {}, { twice: 'def twice(n):\n    return 2 * n' });
  expect(built.outcomes).toEqual(['twice: no test can judge it yet']);
});

it("a comment after a function's head does not change how its body is indented", async () => {
  const code = 'def sign(n):  # Of a number\n    if n < 0:\n        return -1\n    return 1';
  const built = await build(designOf({ 'signs.py': 'def sign(n): ...' }), {}, { sign: code });
  expect(built.project.read('signs.py')).toBe(`${code}\n`);
});

it("a failed sample's docstring is not kept for the next", async () => {
  const design = `${designOf({ 'signs.py': 'def twice(n): ...' })}\n\`twice(2)\` → \`4\`\n`;
  const twice = ['def twice(n):\n    """Adds one."""\n    return n + 1', 'def twice(n):\n    return n * 2'];
  const { server } = await build(design, {}, { twice });
  expect(JSON.stringify(server.requests[1])).toContain('twice(n)');
  expect(JSON.stringify(server.requests[1])).not.toContain('Adds one');
});

it('a reply that assigns to `exports` takes the place of a stub that is exported elsewhere', async () => {
  const files = { 'lib/a.js': 'exports.one = () => 1;\n' };
  const twice = 'exports.twice = function (n) {\n  return n * 2;\n};';
  const { project } = await build(designOf({ 'lib/a.js': 'function twice(n);' }), files, { twice });
  expect(project.read('lib/a.js')).toMatch(/const twice = function.*module\.exports\.twice = twice;/s);
});

it('an import goes below one from `__future__`', async () => {
  const files = { 'a.py': '"""Roots."""\n\nfrom __future__ import annotations\n' };
  const design = '# A\n\n## `a.py`\n\n- `root(n)`: its square root.\n';
  const { project } = await build(design, files, { root: 'def root(n):\n    return math.sqrt(n)' });
  expect(project.read('a.py')).toContain('from __future__ import annotations\n\nimport math\n');
});
