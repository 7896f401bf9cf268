import { BELTS } from './belts.js';

export function beltsEarned(belt) {
  return BELTS.slice(0, BELTS.indexOf(belt) + 1);
}

export function canSpar(first, second) {
  return Math.abs(BELTS.indexOf(first) - BELTS.indexOf(second)) <= 2;
}

export function highestBelt(belts) {
  return BELTS.findLast((belt) => belts.includes(belt)) ?? null;
}
