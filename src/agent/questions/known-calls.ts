// The calls that tests and examples already make, with their constants written out.

import { bodyOf, splitBlocks } from '../../code/syntax/blocks.ts';
import { type Lexicon, skeletonOf, withoutComments } from '../../code/syntax/lexicon.ts';
import { callsIn, type Expression, mapParts, namesIn, pathOf } from '../../design/claims/examples/expression.ts';
import { readExpression } from '../../design/claims/examples/parse-expression.ts';
import { builtinAt } from '../../proof/examples/builtins.ts';
import { type Line, type Probe, parseProbe } from '../../proof/examples/probe.ts';
import { isAssertion, type TestText } from '../test-text.ts';
import { madeBy, readFactory } from './factories.ts';

const NAME = /(?<![\w$])(?:new )?([A-Za-z_$][\w$]*)/g;
/** A call that may go through a whole module, as `money.format(…)` does. */
const QUALIFIED = /(?<![\w$.'"])([a-z_$][\w$]*)\.([\w$]+)(?=\()/g;
const FIXTURE = /^@.*fixture.*\ndef (\w+)\(/;
const TYPE_OR_CONSTANT = /^[A-Z]/;

/** `designed` has the names outside any type that the design declares or the step's file exports, and the getters. */
export function knownCalls(test: TestText, designed: ReadonlySet<string>, lexicon: Lexicon): Probe[] {
  const constants = new Map<string, Expression>();
  const history: Probe = [];
  const probes: Probe[] = [];
  const isVariable = (name: string) => history.some(({ binds }) => binds === name);
  const isPython = lexicon.comment === '#';
  const factories = test.setup.flatMap((code) => readFactory(withoutComments(code, lexicon), isPython) ?? []);
  const writtenOut = (written: Expression): Expression => {
    const expression = (written.type === 'name' && constants.get(written.name)) || mapParts(written, writtenOut);
    if (expression.type !== 'call') return expression;
    const factory = factories.find(({ name }) => pathOf(expression.of)?.join('.') === name);
    return factory ? madeBy(factory, expression) : expression;
  };
  const canRun = (expression: Expression) => {
    // Where it is not called, `date` is a variable of the test's.
    const called = callsIn(expression).map(({ of }) => pathOf(of)?.[0]);
    const isBuiltin = (name: string) => isPython && called.includes(name) && builtinAt([name], 'python');
    return namesIn(expression).every((name) => isOwn(name) || TYPE_OR_CONSTANT.test(name) || isBuiltin(name));
  };
  const note = (expression: Expression) => probes.push([...linesBehind(expression, history), { expression }]);
  const isOwn = (name: string) => isVariable(name) || designed.has(name);
  const isKnown = (name: string) => isOwn(name) || constants.has(name);
  const mayStart = (name: string) => isOwn(name) || factories.some((each) => each.name === name);

  function takeIn({ binds, expression: written }: Line): void {
    const expression = writtenOut(written);
    if (!canRun(expression)) return;
    if (namesIn(expression).some(isOwn)) {
      if (binds) note(expression);
      history.push({ binds, expression });
    } else if (binds) constants.set(binds, expression);
  }

  for (const statement of [...test.setup.flatMap(statementsOf), ...test.statements]) {
    const text = withoutComments(statement, lexicon)
      .replace(/\b(?:self|this)\./g, '')
      .replace(QUALIFIED, (whole, module, name) => (designed.has(name) && !isKnown(module) ? name : whole));
    if (isAssertion(text)) expressionsIn(text, lexicon, mayStart).map(writtenOut).filter(canRun).forEach(note);
    else parseProbe(text.trim())?.forEach(takeIn);
  }
  return probes;
}

/** A fixture is a variable of its name. */
function statementsOf(setup: string): string[] {
  const fixture = FIXTURE.exec(setup)?.[1];
  if (!fixture) return splitBlocks(setup);
  const statements = splitBlocks(bodyOf(setup));
  const returned = /^(?:return|yield) (\w+)$/.exec(statements.at(-1) ?? '')?.[1];
  if (!returned) return statements.map((each) => each.replace(/^(?:return|yield) /, `${fixture} = `));
  return statements.slice(0, -1).map((each) => each.replace(new RegExp(`\\b${returned}\\b`, 'g'), fixture));
}

/** The outermost expressions that start with one of these names. Of a call's result, only a getter is looked at. */
function expressionsIn(text: string, lexicon: Lexicon, isWanted: (name: string) => boolean): Expression[] {
  const found: Expression[] = [];
  let end = 0;
  for (const { index, 1: name = '' } of skeletonOf(text, lexicon).matchAll(NAME)) {
    const read = index >= end && isWanted(name) ? readExpression(text, index) : undefined;
    if (!read || read.expression.type === 'name') continue;
    const isGetter = read.expression.type === 'member' && isWanted(read.expression.name);
    found.push((isGetter ? undefined : callsIn(read.expression)[0]) ?? read.expression);
    end = read.end;
  }
  return found;
}

/** The lines that make or change the variables that an expression uses. */
function linesBehind(expression: Expression, history: Probe): Probe {
  const variables = new Set(history.flatMap(({ binds }) => binds ?? []));
  const needed = new Set(namesIn(expression));
  return history
    .toReversed()
    .filter(({ binds, expression: earlier }) => {
      const used = namesIn(earlier).filter((name) => variables.has(name));
      if (![binds ?? '', ...used].some((name) => needed.has(name))) return false;
      for (const name of used) needed.add(name);
      return true;
    })
    .reverse();
}
