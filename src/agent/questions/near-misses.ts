// Code that is one small change away from a function. Where the tests pass for both, they leave that detail open.

import type { Node } from 'web-tree-sitter';
import type { Span } from '../../code/facts.ts';
import { parseSource } from '../../code/parse.ts';
import { field, parts, spanOf } from '../../code/syntax/nodes.ts';

const MAX_CHANGES = 16;

/** The operators and names that are easily taken for one another. */
const TWINS = new Map(
  [
    ['<', '<='],
    ['>', '>='],
    ['/', '//'],
    ['some', 'every'],
    ['any', 'all'],
    ['find', 'findLast'],
    ['floor', 'round'],
    ['ceil', 'round'],
  ].flatMap(([one = '', other = '']): [string, string][] => [
    [one, other],
    [other, one],
  ]),
);
const OPERATIONS = /^(?:binary_(?:expression|operator)|comparison_operator|boolean_operator)$/;
const LOGICAL = /^(?:&&|\|\||\?\?|and|or)$/;
const REMOVABLE = /^(?:if|break|continue|expression)_statement$/;
/** A change may keep these from ending. */
const OPEN_LOOP = /^(?:while\b|do\b|for ?\([^;]*; ?;)/;

export interface NearMiss {
  /** The whole file. */
  text: string;
  /** It leaves no rule out, and so may take the function's place. */
  isSwap?: boolean;
}

interface Change extends Span {
  by: string;
  isSwap?: boolean;
}

/** For the function whose body is at `body`, in JavaScript, TypeScript or Python. */
export async function nearMisses(path: string, text: string, body: Span): Promise<NearMiss[]> {
  const read = await parseSource(path, text, (root, { language }) => ({
    changes: nodesWithin(root, body).flatMap((node) => changesOf(node, language === 'python')),
  }));
  return (read?.changes ?? []).slice(0, MAX_CHANGES).map(({ start, end, by, isSwap }) => ({
    text: (by ? text.slice(0, start) : text.slice(0, start).trimEnd()) + by + text.slice(end),
    isSwap,
  }));
}

function nodesWithin(node: Node, span: Span): Node[] {
  if (
    node.endIndex <= span.start ||
    node.startIndex >= span.end ||
    (node.type.endsWith('statement') && OPEN_LOOP.test(node.text))
  )
    return [];
  const isInside = node.startIndex >= span.start && node.endIndex <= span.end;
  return [...(isInside ? [node] : []), ...parts(node).flatMap((part) => nodesWithin(part, span))];
}

function changesOf(node: Node, isPython: boolean): Change[] {
  const twins = wordsOf(node).flatMap((word) => {
    const by = TWINS.get(word.text);
    return by && (isPython || by !== '//') ? { ...spanOf(word), by, isSwap: true } : [];
  });
  const shortened = standIns(node).map(({ text }) => ({ ...spanOf(node), by: text }));
  const isInBlock = /block$/.test(node.parent?.type ?? '') && parts(node.parent).length > 1;
  const isRemovable = node.type === 'if_clause' || (isInBlock && REMOVABLE.test(node.type));
  const condition = /^(?:if_statement|elif_clause)$/.test(node.type) && field(node, 'condition');
  const truths = isPython ? ['True', 'False'] : ['(true)', '(false)'];
  // Taking an `if` out has the effect of the second.
  const needed = isRemovable && !field(node, 'alternative') ? truths.slice(0, 1) : truths;
  const forced = condition ? needed.map((by) => ({ ...spanOf(condition), by })) : [];
  return [...twins, ...shortened, ...(isRemovable ? [{ ...spanOf(node), by: '' }] : []), ...forced];
}

/** An operation's operators, or the name that a call calls. */
function wordsOf(node: Node): Node[] {
  if (OPERATIONS.test(node.type)) return node.children.filter(({ isNamed }) => !isNamed);
  const callee = field(node, 'function');
  return callee ? [callee.lastNamedChild ?? callee] : [];
}

/** The parts that might do for the whole: a branch, an operand, or what a call is given or called on. */
function standIns(node: Node): Node[] {
  const own = parts(node);
  if (node.type === 'ternary_expression') return own.slice(1);
  if (node.type === 'conditional_expression') return own.toSpliced(1, 1);
  if (OPERATIONS.test(node.type)) return wordsOf(node).some(({ text }) => LOGICAL.test(text)) ? own : [];
  const callee = field(node, 'function');
  if (!callee || node.parent?.type === 'expression_statement') return [];
  const receiver = field(callee, 'object');
  if (receiver && !/^(?:[Mm]ath|this|self)$/.test(receiver.text)) return [receiver];
  const list = field(node, 'arguments');
  return list?.type === 'generator_expression' ? [] : parts(list).filter(({ type }) => !/string|keyword/.test(type));
}
