export function textAt(cues, second) {
  const cue = cues.find(({ start, end }) => start <= second && second < end);
  return cue ? cue.text : '';
}

export function shiftTimes(times, offset) {
  return times.map((time) => Math.max(0, time + offset));
}
