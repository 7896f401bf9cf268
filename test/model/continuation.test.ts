import { expect, test } from 'vitest';
import { Continuations } from '../../src/model/embedded/continuation.ts';

const WORDS = ['<end>', 'def f(', '):', '):\n', ' pass', ',', ' if', ' iffy', ' ,'];
const vocabulary = {
  tokenize: (text) => [WORDS.indexOf(text)],
  // As llama.cpp does for some tokenizers.
  detokenize: (tokens) => tokens.map((token) => WORDS[token].replace(' ,', ',')).join(''),
  isEogToken: (token) => token === 0,
};

/** `likeliest` is what follows `def f(`. After that comes ` pass`, and then the end. */
async function continued(words, likeliest) {
  const oddsOf = (next) => new Map(next.map((word, rank) => [WORDS.indexOf(word), 0.5 / (rank + 1)]));
  const continuations = new Continuations(vocabulary, async (tokens) =>
    oddsOf(tokens.length === 1 ? likeliest : tokens.length === 2 ? [' pass'] : ['<end>']),
  );
  let text = '';
  const prompt = words.map((word) => WORDS.indexOf(word));
  for await (const piece of continuations.draw(prompt, { temperature: 0, seed: 0 })) text += piece.text;
  return text;
}

test.each([
  ['):', [',', '):\n', '):'], '\n pass'],
  ['):', [','], ' pass'],
  [' if', [' iffy'], ' pass'],
])(
  'a reply that was begun with %j, where the model would have written %j, goes on with %j',
  async (last, odds, text) => {
    expect(await continued(['def f(', last], odds)).toBe(text);
  },
);

test.each([',', ' ,'])('the token %j is spelt as the model meant it', async (word) => {
  expect(await continued(['def f('], [word])).toBe(`${word} pass`);
});
