import type { LoadedModel } from './library.ts';

export type Vocabulary = Pick<LoadedModel, 'tokenize' | 'detokenize' | 'isEogToken'>;

/**
 * The text that starts with a token, as the model wrote it. For tokenizers like Llama 3's, llama.cpp drops the space
 * before `?!.,` as in prose, which turns `' ,'` into `','`.
 */
export function withLostSpace(text: string, token: number | undefined, model: Vocabulary): string {
  if (token === undefined || !/^[?!.,]/.test(text)) return text;
  const [spaced, more] = model.tokenize(` ${model.detokenize([token], false, [])}`);
  return spaced === token && more === undefined ? ` ${text}` : text;
}
