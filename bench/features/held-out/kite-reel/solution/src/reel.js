export class KiteReel {
  constructor(length) {
    this.length = length;
    this.out = 0;
  }

  letOut(metres) {
    this.out = Math.min(this.length, this.out + metres);
    return this.out;
  }

  wind(turns) {
    this.out = Math.max(0, this.out - turns * 2);
    return this.out === 0;
  }

  status() {
    return this.out === 0 ? 'Landed' : `${this.out} of ${this.length} m`;
  }
}
