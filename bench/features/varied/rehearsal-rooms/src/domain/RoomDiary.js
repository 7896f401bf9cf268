import { ConflictError } from "./errors.js";

export class RoomDiary {
  /** @type {Map<number, string>} hour of day -> band */
  #slots = new Map();

  constructor({ opens, closes }) {
    this.opens = opens;
    this.closes = closes;
  }

  book(hour, band) {
    if (this.#slots.has(hour)) throw new ConflictError(`${hour}:00 is taken`);
    this.#slots.set(hour, band);
  }

  bandAt(hour) {
    return this.#slots.get(hour);
  }
}
