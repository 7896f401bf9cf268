import { parseShortcut } from './shortcut.js';

export function matches(text, event) {
  const { key, ctrl, shift } = parseShortcut(text);
  return event.key.toLowerCase() === key && event.ctrlKey === ctrl && event.shiftKey === shift;
}
