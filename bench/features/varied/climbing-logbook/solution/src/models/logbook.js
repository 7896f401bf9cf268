const { EventEmitter } = require('node:events');
const { rank } = require('../grades');

class Logbook extends EventEmitter {
  constructor(climbs = []) {
    super();
    this._climbs = climbs;
  }

  add(climb) {
    this._climbs.push(climb);
    this.emit('change');
  }

  static fromJSON(data) {
    return new Logbook(data.climbs ?? []);
  }

  get sends() {
    return this._climbs.filter((climb) => climb.sent);
  }

  hardest() {
    return this.sends.map((climb) => climb.grade).sort((a, b) => rank(b) - rank(a))[0] ?? null;
  }

  undo() {
    const climb = this._climbs.pop();
    if (climb) this.emit('change');
    return climb;
  }

  toJSON() {
    return { climbs: this._climbs };
  }
}

module.exports = Logbook;
