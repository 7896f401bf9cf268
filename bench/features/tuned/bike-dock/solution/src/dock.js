export class BikeDock {
  constructor(slots) {
    this.slots = slots;
    this.bikes = [];
  }

  park(id) {
    if (this.bikes.length >= this.slots) return false;
    this.bikes.push(id);
    return true;
  }

  hire() {
    return this.bikes.pop() ?? null;
  }

  display() {
    const free = this.slots - this.bikes.length;
    return free === 0 ? 'Full' : `${free} of ${this.slots} free`;
  }
}
