export class Microwave {
  constructor() {
    this.remaining = 0;
  }

  add(seconds) {
    this.remaining = Math.min(900, this.remaining + seconds);
    return this.remaining;
  }

  run(seconds) {
    this.remaining = Math.max(0, this.remaining - seconds);
    return this.remaining > 0;
  }

  display() {
    if (this.remaining === 0) return 'Ready';
    const seconds = String(this.remaining % 60).padStart(2, '0');
    return `${Math.floor(this.remaining / 60)}:${seconds}`;
  }
}
