export class Balloon {
  constructor() {
    this.height = 0;
  }

  burn(seconds) {
    this.height = Math.min(600, this.height + seconds * 5);
    return this.height;
  }

  descend(metres) {
    this.height = Math.max(0, this.height - metres);
    return this.height === 0;
  }

  report() {
    return this.height === 0 ? 'Landed' : `Flying at ${this.height} m`;
  }
}
