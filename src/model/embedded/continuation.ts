// Goes on from a reply that has been begun, token by token.

import { type Vocabulary, withLostSpace } from './lost-space.ts';
import { type Odds, ReplyTree } from './reply-tree.ts';

/** So many of the last tokens are matched against what is unwanted. */
const TAIL_TOKENS = 4;
/** The replies to so many of the last prompts are remembered. */
const KEPT_TREES = 16;
const ENDS_IN_MARK = /[.:{")]$/;

interface Drawing {
  temperature: number;
  seed: number;
  unwanted?: RegExp;
}

export class Continuations {
  readonly #model: Vocabulary;
  readonly #oddsAfter: (tokens: number[]) => Promise<Odds>;
  readonly #trees = new Map<string, ReplyTree>();

  constructor(model: Vocabulary, oddsAfter: (tokens: number[]) => Promise<Odds>) {
    this.#model = model;
    this.#oddsAfter = oddsAfter;
  }

  /**
   * Many models know `):` and the line break after it as one token, and go astray when they are given the mark alone.
   * So a last token that ends in a mark is drawn again, from those that begin with it.
   */
  async *draw(prompt: number[], { temperature, seed, unwanted }: Drawing) {
    const [head, last = 0] = [prompt.slice(0, -1), prompt.at(-1)];
    const lastText = this.#textOf([last], head);
    const [start, given] = ENDS_IN_MARK.test(lastText) ? [head, lastText] : [prompt, ''];
    const tree = this.#treeFor(prompt, start, async (tokens) => {
      const odds = await this.#oddsAfter(tokens);
      const isRedrawn = tokens.length < prompt.length;
      return this.#without(unwanted, isRedrawn ? this.#beginningWith(given, odds, head, last) : odds, tokens);
    });
    let skipped = given.length;
    for await (const { text, isNew } of this.#spelled(tree.draw(temperature, seed), start)) {
      yield { text: text.slice(skipped), isNew };
      if (text) skipped = 0;
    }
  }

  #treeFor(prompt: number[], start: number[], oddsAfter: (tokens: number[]) => Promise<Odds>): ReplyTree {
    const key = prompt.join();
    const tree = this.#trees.get(key) ?? new ReplyTree(start, oddsAfter);
    this.#trees.set(key, tree);
    for (const old of [...this.#trees.keys()].slice(0, -KEPT_TREES)) this.#trees.delete(old);
    return tree;
  }

  #beginningWith(text: string, odds: Odds, before: number[], given: number): Odds {
    const fitting = [...odds].filter(([token]) => this.#textOf([token], before).startsWith(text));
    return new Map(fitting.length > 0 ? fitting : [[given, 1]]);
  }

  #textOf(tokens: number[], before: number[]): string {
    return withLostSpace(this.#model.detokenize(tokens, false, before), tokens[0], this.#model);
  }

  #without(unwanted: RegExp | undefined, odds: Odds, tokens: number[]): Odds {
    const tail = tokens.slice(-TAIL_TOKENS);
    const isUnwanted = (...next: number[]) => unwanted?.test(this.#model.detokenize([...tail, ...next], false, []));
    const wanted = isUnwanted() ? [] : [...odds].filter(([token]) => !isUnwanted(token));
    return wanted.length > 0 ? new Map(wanted) : odds;
  }

  /** The text of each token up to the reply's end. A character of several tokens comes with the last of them. */
  async *#spelled(drawn: ReturnType<ReplyTree['draw']>, start: number[]) {
    const before = [...start];
    const pending: number[] = [];
    for await (const { token, isNew } of drawn) {
      if (this.#model.isEogToken(token)) return;
      pending.push(token);
      const text = this.#textOf(pending, before);
      const isWhole = !text.endsWith('\uFFFD');
      if (isWhole) before.push(...pending.splice(0));
      yield { text: isWhole ? text : '', isNew };
    }
  }
}
