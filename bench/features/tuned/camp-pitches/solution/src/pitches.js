export function pitchesFor(pitches, tentMetres) {
  return pitches.filter((pitch) => !pitch.taken && pitch.metres >= tentMetres).map((pitch) => pitch.number);
}

export function isQuietHour(hour) {
  return hour >= 22 || hour < 7;
}
