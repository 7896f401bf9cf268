const { EventEmitter } = require('node:events');

class Logbook extends EventEmitter {
  constructor(climbs = []) {
    super();
    this._climbs = climbs;
  }

  add(climb) {
    this._climbs.push(climb);
    this.emit('change');
  }

  toJSON() {
    return { climbs: this._climbs };
  }
}

module.exports = Logbook;
