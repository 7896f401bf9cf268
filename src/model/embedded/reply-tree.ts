import { createHash } from 'node:crypto';
import { SAMPLING } from '../backend.ts';

/** How likely each token is to come next, the likeliest first. */
export type Odds = Map<number, number>;

interface Fork {
  odds?: Odds;
  next: Map<number, Fork>;
}

/**
 * The replies that have been drawn for one prompt, with the model's odds at each token. Samples mostly begin alike, so
 * a further one needs the model only from where it leaves the others, and one that repeats another needs it not at all.
 */
export class ReplyTree {
  readonly #prompt: number[];
  readonly #oddsAfter: (tokens: number[]) => Promise<Odds>;
  readonly #root: Fork = { next: new Map() };

  constructor(prompt: number[], oddsAfter: (tokens: number[]) => Promise<Odds>) {
    this.#prompt = prompt;
    this.#oddsAfter = oddsAfter;
  }

  /** Goes on for as long as it is read. `isNew` is false for a token that took no work. */
  async *draw(temperature: number, seed: number): AsyncGenerator<{ token: number; isNew: boolean }> {
    const tokens = [...this.#prompt];
    for (let fork = this.#root; ; ) {
      const isNew = !fork.odds;
      fork.odds ??= plausible(await this.#oddsAfter(tokens));
      const token = choose(fork.odds, temperature, chanceAt(seed, tokens.length));
      const next = fork.next.get(token) ?? { next: new Map() };
      fork.next.set(token, next);
      fork = next;
      tokens.push(token);
      yield { token, isNew };
    }
  }
}

/** Top-p and min-p, as llama.cpp applies them. */
function plausible(odds: Odds): Odds {
  const [best = 0] = odds.values();
  let left = SAMPLING.top_p * [...odds.values()].reduce((sum, share) => sum + share, 0);
  const kept: Odds = new Map();
  for (const [token, share] of odds) {
    if (left <= 0 || share < best * SAMPLING.min_p) break;
    kept.set(token, share);
    left -= share;
  }
  return kept;
}

/** From 0 up to 1, and the same for the same seed and position. */
function chanceAt(seed: number, position: number): number {
  return createHash('sha256').update(`${seed} ${position}`).digest().readUInt32BE() / 2 ** 32;
}

function choose(odds: Odds, temperature: number, chance: number): number {
  const [[likeliest, best] = []] = odds;
  if (likeliest === undefined || !best) throw new Error('The model offered no next token.');
  if (temperature === 0) return likeliest;
  const weighted = [...odds].map(([token, share]) => ({ token, weight: (share / best) ** (1 / temperature) }));
  let left = chance * weighted.reduce((sum, { weight }) => sum + weight, 0);
  for (const { token, weight } of weighted) {
    left -= weight;
    if (left < 0) return token;
  }
  return likeliest;
}
