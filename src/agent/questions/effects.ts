// Whether a method changes its object, by its design's words and by its code.

const CHANGES = /\b(?:adds|sets|puts|takes|removes|stores|saves|marks|clears|drops|lowers|resets|moves|raises the)\b/i;
/** The first word, after any signature, if it may be a verb. */
const OPENING = /^(?:`[^`]+`\W*)?(\p{L}+s\b.*)/u;
const ASKS =
  /^(?:returns|gives|gets|is|says|tells|lists|finds|checks|computes|calculates|reports|counts (?:the|how))\b/i;
const ORDERS =
  /^(?:adds(?! up)|appends|puts|removes|deletes|drops|clears|empties|resets|stores|records|marks|remembers|forgets|frees|lets|takes [^.]*\b(?:off|out)\b)/i;
const CHANGES_STATE =
  /\b(?:self|this)\.[\w#.]+(?:\[.*\])?(?: ?[-+]?= |\+\+|--|\.(?:push|pop|(?:un)?shift|splice|append|add|set|delete|remove|clear)\()|\bdel(?:ete)? (?:self|this)\./;
/** An assignment to a member, or a call that may do anything. */
const MAY_CHANGE =
  /[.\]][\w#]* ?[-+*/|?]*=[^=]|\+\+|--|\bdel(?:ete)? |\b(?!(?:len|sum|max|min|get|has|includes|index|indexOf|count)\()\w+\(/;

const openingOf = (words: string) => OPENING.exec(words)?.[1];

/** Enough for a question. */
export function speaksOfChange(words: string): boolean {
  const opening = openingOf(words);
  return CHANGES.test(words) || (opening !== undefined && !ASKS.test(opening));
}

export function changesState(code: string): boolean {
  return CHANGES_STATE.test(code);
}

/** Sure enough to draw the method again. */
export function forgetsChange(words: string, body: string): boolean {
  return ORDERS.test(openingOf(words) ?? '') && !MAY_CHANGE.test(body);
}
