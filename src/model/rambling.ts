const TAIL_CHARS = 120;
const TIMES_SAID = 3;

/** A tiny model can say one thing over and over up to the token limit, which on a CPU is many minutes away. */
export function isRambling(text: string): boolean {
  return text.length > TAIL_CHARS && text.split(text.slice(-TAIL_CHARS)).length > TIMES_SAID;
}
