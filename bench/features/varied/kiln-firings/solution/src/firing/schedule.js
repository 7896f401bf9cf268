import { ROOM_TEMP_C } from '../config.js';
import { formatMinutes } from '../util/time.js';

export function segmentMinutes(from, segment) {
  return Math.ceil((Math.abs(segment.target - from) * 60) / segment.rate) + (segment.hold ?? 0);
}

export function programmeMinutes(segments) {
  return segments.reduce((sum, s, i) => sum + segmentMinutes(i ? segments[i - 1].target : ROOM_TEMP_C, s), 0);
}

export function describeProgramme(segments) {
  if (segments.length === 0) return 'No programme';
  const peak = Math.max(...segments.map((s) => s.target));
  return `Peak ${peak}°C, ${formatMinutes(programmeMinutes(segments))}`;
}
