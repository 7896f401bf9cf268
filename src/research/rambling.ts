import type { Model } from '../model/chat.ts';
import { isRambling } from '../model/rambling.ts';
import { usesTools } from './inquiry.ts';

export const RAMBLED = 'The model kept repeating itself, and was stopped.';

export function watchForRambling(model: Model, onText?: (piece: string) => void) {
  let text = '';
  const watch = {
    rambled: false,
    onText(piece: string): 'stop' | undefined {
      onText?.(piece);
      if (usesTools(model)) return undefined;
      text += piece;
      watch.rambled = isRambling(text);
      return watch.rambled ? 'stop' : undefined;
    },
  };
  return watch;
}
