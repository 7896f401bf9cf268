export function bestLap(laps) {
  return laps.length > 0 ? Math.min(...laps) : null;
}

export function lapsUnder(laps, target) {
  return laps.filter((lap) => lap < target).length;
}

export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
