export function floorLabel(floor) {
  if (floor === 0) return 'G';
  return floor < 0 ? `B${-floor}` : String(floor);
}

export function direction(from, to) {
  if (from === to) return null;
  return to > from ? 'up' : 'down';
}

export function floorsTravelled(stops) {
  return stops.slice(1).reduce((sum, stop, index) => sum + Math.abs(stop - stops[index]), 0);
}
