export function parseShortcut(text) {
  const parts = text.toLowerCase().split('+');
  const key = parts.pop();
  return { key, ctrl: parts.includes('ctrl'), shift: parts.includes('shift') };
}

export function shortcutLabel(shortcut) {
  return (shortcut.ctrl ? 'Ctrl+' : '') + (shortcut.shift ? 'Shift+' : '') + shortcut.key.toUpperCase();
}
