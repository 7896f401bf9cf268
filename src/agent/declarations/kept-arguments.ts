// The constructor is written first, and so does not know which of its arguments a method will need.

import { indentAt } from '../../code/syntax/blocks.ts';
import { codeAt, type EditedFile, findDeclaration } from './source.ts';
import type { Target } from './step.ts';

const OWN_MEMBER = /\b(?:self|this)\.(\w+)/g;

/** The file, with the constructor storing each argument that this method reads as a field and that nothing sets. */
export function withArgumentsKept(source: EditedFile, method: Target): string {
  const { text, facts, dialect, language } = source;
  const maker = findDeclaration(source, { kind: 'function', name: dialect.constructorName ?? '', owner: method.owner });
  const reader = findDeclaration(source, method);
  // Elsewhere a field needs a declaration too.
  const isUntyped = language.id === 'python' || language.id === 'javascript';
  if (!isUntyped || !reader || maker?.kind !== 'function' || !maker.body || maker.stub) return text;
  const isSet = (name: string) => facts.declarations.some((each) => each.owner === method.owner && each.name === name);
  const statements = [...codeAt(text, reader.span).matchAll(OWN_MEMBER)].flatMap(([member, name = '']) => {
    const parameter = maker.parameters?.find((each) => each.name === name.replace(/^_/, ''));
    return parameter && !isSet(name) ? `${member} = ${parameter.name}${dialect.close ? ';' : ''}` : [];
  });
  const end = text.slice(0, maker.body.end - dialect.close.length).trimEnd().length;
  const margin = indentAt(text, maker.span.start) + dialect.indent;
  const added = [...new Set(statements)].map((statement) => `\n${margin}${statement}`).join('');
  return text.slice(0, end) + added + text.slice(end);
}
