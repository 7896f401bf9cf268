import { PLANETS } from './planets.js';

export function placeFromSun(name) {
  const index = PLANETS.indexOf(name);
  return index === -1 ? null : index + 1;
}

export function planetsBeyond(name) {
  return PLANETS.slice(PLANETS.indexOf(name) + 1);
}

export function areNeighbours(one, other) {
  return Math.abs(PLANETS.indexOf(one) - PLANETS.indexOf(other)) === 1;
}
