import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyHunks, isApplied, replaceText } from '../../src/tools/edit-formats/apply.ts';
import { hunksIn } from '../../src/tools/edit-formats/hunks.ts';
import { withoutLineNumbers } from '../../src/tools/edit-formats/line-numbers.ts';
import { replyParts } from '../../src/tools/edit-formats/reply-parts.ts';

const textOf = (lines) => lines.map((line) => `${line}\n`).join('');
const line = fc.constantFrom('a();', '  b();', '}', '', '+ c', '- d', '@@ e', '1: f', '$& g', '    h = "한";');
const lines = fc.array(line, { minLength: 1, maxLength: 25 });
const distinct = lines.map((some) => some.map((each, at) => `${each} // ${at}.`));

test('any true diff gives the new text', () => {
  fc.assert(
    fc.property(lines, lines, (old, next) => {
      const diff = createTwoFilesPatch('a/x.js', 'b/x.js', textOf(old), textOf(next)).replace(/^[^-]*/, '');
      expect(applyHunks('x.js', textOf(old), hunksIn(diff))).toBe(textOf(next));
    }),
  );
});

test('a diff needs no true numbers where its lines tell the place', () => {
  fc.assert(
    fc.property(distinct, fc.nat(), fc.constantFrom('@@', '@@ ... @@', '@@ -90,1 +2,7 @@'), (old, pick, header) => {
      const next = old.with(pick % old.length, 'changed');
      const diff = createTwoFilesPatch('x', 'x', textOf(old), textOf(next)).replace(/^[\s\S]*?^@@ -.*/m, header);
      expect(applyHunks('x', textOf(old), hunksIn(diff))).toBe(textOf(next));
    }),
  );
});

test('a search and replace block changes just its lines, with any line ends', () => {
  fc.assert(
    fc.property(distinct, lines, fc.nat(), fc.constantFrom('\n', '\r\n'), (old, next, pick, end) => {
      const at = pick % old.length;
      const block = ['src/x.js', '```js', '<<<<<<< SEARCH', old[at], '=======', ...next, '>>>>>>> REPLACE', '```'];
      const [{ paths, hunks }] = replyParts(block.join(end));
      expect([paths, applyHunks('x', textOf(old), hunks)]).toEqual([
        ['src/x.js'],
        textOf(old.toSpliced(at, 1, ...next)),
      ]);
    }),
  );
});

test('line numbers come off, and code without them stays as it is', () => {
  fc.assert(
    fc.property(distinct, fc.nat(500), fc.constantFrom('| ', ' | ', ': ', '\t', '→'), (code, first, mark) => {
      const numbered = code.map((each, at) => `${String(first + at).padStart(3)}${mark}${each.replace(/^ /, '_')}`);
      expect(withoutLineNumbers(textOf(numbered), { isCode: true })).toBe(textOf(code).replace(/^ /gm, '_'));
      expect(withoutLineNumbers(textOf(['x', ...code]), { isCode: true })).toBe(textOf(['x', ...code]));
    }),
  );
  expect(withoutLineNumbers('1. One\n2. Two\n')).toBe('1. One\n2. Two\n');
});

test('any reply is read, and any edit applies or says why not', () => {
  const marks = fc.constantFrom(
    '```',
    '```diff',
    '<<<<<<< SEARCH',
    '=======',
    '>>>>>>> REPLACE',
    '--- a',
    '+++ b',
    '@@',
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(line, marks, fc.string())), lines, (reply, old) => {
      for (const { hunks = [] } of replyParts(reply.join('\n'))) {
        try {
          expect(applyHunks('x', textOf(old), hunks)).toBeTypeOf('string');
        } catch (error) {
          expect(['no-match', 'ambiguous-edit']).toContain(error.code);
        }
      }
    }),
  );
});

test('old text with the wrong margin is found, and the new gets the right one', () => {
  const python = 'def f(n):\n    if n:\n        return 1\n';
  expect(replaceText('f.py', python, 'if n:\n  return 1', 'if n > 0:\n  return 2')).toBe(
    'def f(n):\n    if n > 0:\n        return 2\n',
  );
});

test('what was cut off is no edit, and a guessed line does not split a function', () => {
  expect(replyParts('<<<<<<< SEARCH\na\n=======\nb')).toEqual([]);
  expect(replyParts('```diff\n-a\n')).toEqual([]);
  expect(applyHunks('x', 'f() {\n  a;\n}\n', hunksIn('@@ -2,3 +2,4 @@\n+g() {}'))).toBe('f() {\n  a;\n}\ng() {}\n');
});

test('drifted old text keeps its numeric keys, and its further lines their block', () => {
  expect(replaceText('c.py', 'C = {\n\t404: "lost",\n}\n', '    404: "lost",', '    410: "gone",')).toContain(
    '\t410: ',
  );
  const loop = 'def f(rows):\n    for r in rows:\n        t += r\n';
  expect(replaceText('f.py', loop, '    t += r', '    t += r\n    t += 1')).toBe(`${loop}        t += 1\n`);
});

test.each([
  ['@@ -1,2 +1,2 @@ function b(x) {\n-  return x;\n+  return 2;', '  return 2;\n'],
  ['@@ function b(x) {\n-  return x;\n+  return 2;', '  return 2;\n'],
  ['@@ function b(x) {\n+  check(x);', '  check(x);\n  return x;\n'],
  ['@@ -1,0 +2 @@ function b(x) {\n+  check(x);', '  check(x);\n  return x;\n'],
  ['@@ -5,0 +6 @@ function b(x) {\n+  check(x);', '  return x;\n  check(x);\n'],
])("a hunk's heading chooses its function: %j", (diff, body) => {
  const withBody = (lines) => `function a(x) {\n  return x;\n}\nfunction b(x) {\n${lines}}\n`;
  expect(applyHunks('x', withBody('  return x;\n'), hunksIn(diff))).toBe(withBody(body));
});

test('a block is for the file that the words above it name, or else for the one before', () => {
  const block = '<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE\n';
  const parts = replyParts(`a.js\n${block}And:\n${block}Now in \`src/b.js\`, the limit:\n${block}`);
  expect(parts.map(({ paths, hunks }) => [paths[0], hunks.length])).toEqual([
    ['a.js', 2],
    ['src/b.js', 1],
  ]);
});

test('a diff with no fence is read without the words around it', () => {
  const [{ paths, hunks }] = replyParts('Here:\n\n--- a/x.js\n+++ b/x.js\n@@ -1 +1 @@\n a\n+b\n\nThis adds b.\nEnjoy.');
  expect([paths, applyHunks('x.js', 'a\n', hunks)]).toEqual([['x.js'], 'a\nb\n']);
});

test.each([
  ['a summary of lines that lie apart', { old: [], next: ['a', 'c'] }, true],
  ['an addition with its context', { old: ['a'], next: ['a', 'b'] }, true],
  ['a deletion that was made', { old: ['x'], next: [] }, true],
  ['a deletion to make', { old: ['b'], next: [] }, false],
  ['a line that is also elsewhere', { old: ['c'], next: ['c', 'a'] }, false],
  ['a new line', { old: [], next: ['a', 'd'] }, false],
])('isApplied knows %s', (_, hunk, expected) => expect(isApplied('a\nb\nc\n', hunk)).toBe(expected));
