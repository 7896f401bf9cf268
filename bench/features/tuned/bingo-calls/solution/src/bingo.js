export function callName(number) {
  return `${'BINGO'[Math.floor((number - 1) / 15)]}-${number}`;
}

export function stillNeeded(row, called) {
  return row.filter((number) => number !== 0 && !called.includes(number));
}

export function lastCalls(called) {
  return called.slice(-3).reverse();
}
