import { STOPS } from './line.js';

export function nextStop(stop) {
  const index = STOPS.indexOf(stop);
  return index === -1 ? null : (STOPS[index + 1] ?? null);
}

export function rideMinutes(from, to) {
  return Math.abs(STOPS.indexOf(to) - STOPS.indexOf(from)) * 3;
}

export function findStops(text) {
  return STOPS.filter((stop) => stop.toLowerCase().startsWith(text.toLowerCase()));
}
