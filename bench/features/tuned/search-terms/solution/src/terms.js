export function tidy(term) {
  return term.trim().toLowerCase();
}

export function remember(recent, term) {
  return [term, ...recent].slice(0, 3);
}

export function suggestions(recent, typed) {
  return typed === '' ? [] : recent.filter((term) => term.startsWith(typed));
}
