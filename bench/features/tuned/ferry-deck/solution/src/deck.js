export class FerryDeck {
  constructor(length) {
    this.length = length;
    this.vehicles = [];
  }

  freeMetres() {
    return this.vehicles.reduce((free, length) => free - length, this.length);
  }

  board(length) {
    if (length > this.freeMetres()) return false;
    this.vehicles.push(length);
    return true;
  }

  driveOff() {
    return this.vehicles.shift() ?? null;
  }
}
