export class BarberShop {
  constructor(cutMinutes) {
    this.cutMinutes = cutMinutes;
    this.waiting = [];
  }

  arrive(name) {
    if (!this.waiting.includes(name)) this.waiting.push(name);
    return this.waiting.length;
  }

  callNext() {
    return this.waiting.shift() ?? null;
  }

  waitFor(name) {
    const ahead = this.waiting.indexOf(name);
    return ahead === -1 ? null : ahead * this.cutMinutes;
  }
}
