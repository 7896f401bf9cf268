import { expect, test } from 'vitest';
import { withArgumentsKept } from '../../../src/agent/declarations/kept-arguments.ts';
import { readSource } from '../../../src/agent/declarations/source.ts';

const python = (made, read) =>
  `class Cup:\n    def __init__(self, size):\n        ${made}\n\n    def fill(self):\n        self.left = ${read}\n`;
const javascript = (made, read) =>
  `class Cup {\n  constructor(size) {\n    ${made}\n  }\n\n  fill() {\n    this.left = ${read};\n  }\n}\n`;

test.each([
  ['a.py', python, 'self.left = size', 'self._size + self._size', '\n        self._size = size'],
  ['a.js', javascript, 'this.left = size;', 'this.size', '\n    this.size = size;'],
  ['a.js', javascript, 'this.size = size * 2;', 'this.size', ''],
  ['a.py', python, 'self.size = size * 2', 'self.size', ''],
  ['a.py', python, 'self.left = size', 'self.most', ''],
  ['a.ts', javascript, 'this.left = size;', 'this.size', ''],
])('in %s, a constructor keeps what a method reads (%#)', async (path, classOf, made, read, added) => {
  const source = await readSource(path, classOf(made, read));
  expect(withArgumentsKept(source, { kind: 'function', name: 'fill', owner: 'Cup' })).toBe(classOf(made + added, read));
});
