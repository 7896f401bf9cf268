import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../src/model/tokens.ts';
import { chunksOf } from '../../src/research/chunks.ts';
import { groundInCode } from '../../src/research/grounding.ts';
import { showPassages } from '../../src/research/passage.ts';
import { queryOf } from '../../src/research/query.ts';
import { searchPassages } from '../../src/research/search-passages.ts';
import { createProject } from '../support/project.ts';

const filler = Array.from({ length: 40 }, (_, n) => `  const value${n} = compute(${n});`).join('\n');
const FILES = {
  'src/upload.ts': `const CHUNK_BYTES = 4096;

export function send(file) {
${filler}

  // Large uploads are split.
  return split(file, CHUNK_BYTES);
}
`,
  'src/http.py': 'def retry_request(url):\n    pass\n\nMAX_REDIRECTS = 5\n',
  'src/client.py': 'retry_request(a)\nretry_request(b)\n',
  'src/export.ts': 'export const reportName = 1;\n',
  'src/server.go': 'var listenPort = 8080\n',
  'test/upload.test.ts': "test('large uploads are split', () => {});\n",
  'docs/결재.md': '# 결재\n\n반려된 문서는 기안자에게 돌아간다.\n'.normalize('NFD'),
};
const texts = Object.entries(FILES).map(([path, text]) => ({ path, text }));
const search = (question, tokens = 600) => searchPassages(texts, question, { tokens });

test.each([
  ['Which port does it listen on?', 'src/server.go'],
  ['What is the limit on redirecting?', 'src/http.py'],
  ['Where is retry_request defined?', 'src/http.py'],
  ['How is a large upload split?', 'src/upload.ts'],
  ['Which test covers uploads?', 'test/upload.test.ts'],
  ['문서를 반려하면 어떻게 되나?', 'docs/결재.md'],
  ['What about billing?', undefined],
])('%s', (question, path) => {
  expect(search(question)[0]?.path).toBe(path);
});

test.each([
  ['Which flag hides the banner?', "option('--quiet', 'hides the banner');", '// The flag that hides the banner.'],
  ['How long does a probe wait?', 'const PROBE_SECONDS = 30;', 'const PROBE_TRIES = 30;'],
  ['Which function tells a draft?', 'function isDraft() {}', 'function tellingWords() {}'],
  [
    'Which environment variable shows the stack?',
    'if (env.APP_DEBUG) show(stack);',
    '// A variable that shows the stack.',
  ],
  ['Which function splits a name?', '/** Splits a name. */\nfunction cut() {}', 'const splitName = names.split;'],
])('%s is answered by the kind of line that it asks for', (question, right, wrong) => {
  const sources = [wrong, right].map((text, at) => ({ path: `${at}.js`, text }));
  expect(searchPassages(sources, question, { tokens: 600 })[0].path).toBe('1.js');
});

test.each([
  ['Is the retry tested?', true],
  ['Where are the tests of uploads?', true],
  ['Where is the output of go test parsed?', false],
  ['Which parser reads the test reports?', false],
])('"%s" asks about tests: %s', (question, wanted) => expect(queryOf(question).asksAboutTests).toBe(wanted));

test('a passage brings the declaration that it is in and the constants that it names', () => {
  expect(search('How is a large upload split?')[0].lines.map(({ number }) => number)).toEqual([1, 3, 45, 46, 47]);
});

test("a passage brings a declaration's whole comment, and a table row its heading and head", () => {
  const comment = `/**\n${' * One of the four lines that say what the function below is good for.\n'.repeat(4)} */\n`;
  const rows = '| a long row that says nothing of note, and stands between | 1 |\n'.repeat(9);
  const numbers = (path, text) =>
    searchPassages([{ path, text }], 'withLock', { tokens: 600 })[0].lines.map(({ number }) => number);
  expect(numbers('a.js', `${comment}function withLock() {}\n`)).toEqual([1, 2, 3, 4, 5, 6, 7]);
  expect(numbers('a.md', `# API\n\n| Name | Cost |\n|---|---|\n${rows}| withLock | 2 |\n`)).toEqual([1, 3, 14]);
});

const shown = (files, question, options = {}) => {
  const sources = Object.entries(files).map(([path, text]) => ({ path, text }));
  return showPassages(searchPassages(sources, question, { tokens: 600, ...options }), { numbered: false });
};

test('a library is found by the line that uses it, and shown with that line', () => {
  const text = `import (\n\t"fmt"\n\ttea "example.com/acme/tea"\n)\n${filler}\n\nvar screen = tea.Draw()\n`;
  const files = { 'a.go': 'import "example.com/acme/units"\n\nvar width = units.Measure()\n', 'b.go': text };
  const passages = shown(files, 'Which library draws the screen?');
  expect(passages.match(/acme\/\w+|tea\.Draw/g)).toEqual(['acme/tea', 'tea.Draw']);
});

test('a constant is found by the code that uses it', () => {
  const files = {
    'a.js': 'const LIMIT = 7;\n',
    'b.js': `const LIMIT = 9;\n\n${filler}\n\n/** Drops old backups. */\nfunction prune(all) {\n  return all.slice(LIMIT);\n}\n`,
  };
  expect(shown(files, 'How many backups stay?').match(/LIMIT = \d/g)).toEqual(['LIMIT = 9']);
});

test.each([
  ['a.ts', '/** Packs a crate. */\nexport const fill = (crate) => {\n  seal(crate);\n};', [0, 1, 2]],
  ['a.py', 'def fill(crate):\n    """Packs a crate."""\n\n    seal(crate)', [0, 1, 3]],
  ['a.go', '// Fill packs a crate.\nfunc (d *Dock) fill(crate Crate) {\n\tseal(crate)\n}', [0, 1, 2]],
  ['A.java', '  @Override\n  public void fill(Crate crate) {\n    if (open) {\n    }\n  }', [0, 1, 3]],
])('a function of %s is a chunk with its comment, and its body is apart', (path, text, [first, last, end]) => {
  const definitions = chunksOf(path, text.split('\n')).filter(({ kind }) => kind !== 'block');
  expect(definitions).toEqual([{ kind: 'function', names: ['fill'], first, last, end }]);
});

test('a file that the question names is shown from its beginning, even if no line matches', () => {
  const passages = shown({ 'a.js': filler, 'b.md': 'Summarise it.' }, 'Summarise a.js', { openNamedFiles: true });
  expect(passages).toBe(`<file path="a.js">\n${filler}\n</file>`);
});

test("the project's manifests tell its libraries from the language's own modules", () => {
  const sources = [
    {
      path: 'feed.py',
      text: 'import json\nimport config\nfrom feedlib import Client\n\ndef fetch_posts():\n    pass\n',
    },
    { path: 'requirements.txt', text: 'feedlib>=2\n' },
  ];
  const [{ lines }] = searchPassages(sources, 'Which library fetches posts?', { tokens: 600 });
  expect(lines.map(({ number }) => number)).toEqual([3, 5, 6]);
});

test('a question that only a number answers prefers a passage that holds one', () => {
  const files = { 'a.md': '2. The relay port is found by a probe.\n', 'b.js': 'const relay = "localhost:4321";\n' };
  const sources = Object.entries(files).map(([path, text]) => ({ path, text }));
  const best = (question) => searchPassages(sources, question, { tokens: 600 })[0].path;
  expect([best('On which port is the relay?'), best('How is the relay found?')]).toEqual(['b.js', 'a.md']);
});

test('any question gives true lines within the budget', () => {
  const words = fc.constantFrom('upload ', 'value', '(', '[', '$x$', '\\', '문서', '*', 'retry_request ', 'é', '12');
  fc.assert(
    fc.property(fc.string({ unit: words }), fc.nat(400), (question, tokens) => {
      const passages = search(question, tokens);
      expect(estimateTokens(showPassages(passages, { numbered: false }))).toBeLessThanOrEqual(tokens);
      for (const { path, lines } of passages) {
        for (const { number, text } of lines) expect(FILES[path].split('\n')[number - 1]).toBe(text);
      }
    }),
  );
});

test('grounding gives the outlines and passages of code, and of no document or test', async () => {
  const { root } = createProject({ ...FILES, 'docs/plan.md': 'Resume uploads.\n' });
  const text = await groundInCode(root, 'Resume large uploads', 300);
  expect(text.match(/^<file .*/gm)).toEqual(['<file path="src/upload.ts">']);
  expect(text).toContain('src/upload.ts declares:\nconst CHUNK_BYTES = 4096;\nexport function send(file)\n');
  expect(estimateTokens(text)).toBeLessThanOrEqual(300);
  expect(await groundInCode(root, 'billing', 300)).toBe('');
});

test.each([
  [
    'How do I use Kubernetes?',
    'a.md',
    '# Guide\n\n## Kubernetes\n\n### Steps\n\nApply the chart.\n',
    'Apply the chart',
  ],
  ['What is the latest version in NEWS.md?', 'NEWS.md', '## 2.4.0\n\n### Fixed\n\n- a crash\n', '2.4.0'],
  ['What does pkg/__init__.py export?', 'pkg/__init__.py', 'from .cart import Cart\n', 'import Cart'],
  ['Where is UPS?', 'a.js', 'function ups() {}\n', 'function ups'],
])('%s finds %s', (question, path, text, shown) => {
  const passages = searchPassages([{ path, text }], question, { tokens: 600, openNamedFiles: true });
  expect(showPassages(passages, { numbered: false })).toContain(shown);
});
