export class IceRink {
  constructor(limit) {
    this.limit = limit;
    this.skaters = [];
  }

  enter(band) {
    if (this.skaters.length >= this.limit) return false;
    this.skaters.push(band);
    return true;
  }

  leave(band) {
    this.skaters = this.skaters.filter((skater) => skater !== band);
    return this.skaters.length;
  }

  sign() {
    const room = this.limit - this.skaters.length;
    return room === 0 ? 'Full' : `Room for ${room}`;
  }
}
