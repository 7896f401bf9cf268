export function withSpeaker(speaker, text) {
  if (speaker === null) return text;
  return `${speaker.toUpperCase()}: ${text}`;
}

export function longLines(text) {
  return text.split('\n').filter((line) => line.length > 32);
}
