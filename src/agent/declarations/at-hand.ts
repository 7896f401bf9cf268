// The finished code that a step may use.

import { withoutComments } from '../../code/syntax/lexicon.ts';
import { namesIn } from '../../code/syntax/words.ts';
import { parseExpression } from '../../design/claims/examples/parse-expression.ts';
import type { Offered } from './imports.ts';
import { codeAt, type EditedFile, topLevel } from './source.ts';
import type { Step } from './step.ts';
import type { Workbench } from './workbench.ts';

export type Declared = Omit<Offered, 'isMeant'>;

/** By name: those of its class, its file and the related ones. */
export async function declarationsAtHand(step: Step, source: EditedFile, bench: Workbench) {
  const members = source.facts.declarations.filter(({ owner }) => owner && owner === step.owner);
  const found = [...members, ...topLevel(source)].map((declaration) => ({ home: source, declaration }));
  const all = [...found, ...(await bench.declaredElsewhere(source)).values()]
    .filter(({ declaration: each }) => ![step.name, step.owner].includes(each.name))
    .filter(({ declaration: each }) => !(each.kind === 'function' && each.stub));
  return new Map<string, Declared>(all.map((each) => [each.declaration.name, each]));
}

/** Without comments. */
export function withAllItUses(start: Declared, atHand: Map<string, Declared>): string {
  const parts = new Set([bareCode(start)]);
  for (const part of parts) {
    const names = [...namesIn(part, start.home.language.lexicon)];
    for (const used of names.flatMap((name) => atHand.get(name) ?? [])) parts.add(bareCode(used));
  }
  return [...parts].join('\n');
}

function bareCode({ home, declaration }: Declared): string {
  return withoutComments(codeAt(home.text, declaration.span), home.language.lexicon);
}

/** The texts that each of these constants lists, as its items or its keys. */
export function listsAmong(names: string[], atHand: Map<string, Declared>): string[][] {
  return [...new Set(names)].flatMap((name) => {
    const { declaration } = atHand.get(name) ?? {};
    const value = declaration?.kind === 'constant' ? parseExpression(declaration.value ?? '') : undefined;
    const entries = value && ('items' in value ? value.items : 'entries' in value && value.entries.map(([key]) => key));
    return entries ? [entries.flatMap((each) => (each.type === 'string' ? each.text : []))] : [];
  });
}
