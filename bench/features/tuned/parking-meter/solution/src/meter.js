export class Meter {
  constructor() {
    this.minutes = 0;
  }

  insert(coins) {
    this.minutes = Math.min(120, this.minutes + 15 * coins);
  }

  tick(elapsed) {
    this.minutes = Math.max(0, this.minutes - elapsed);
  }

  isExpired() {
    return this.minutes === 0;
  }
}
