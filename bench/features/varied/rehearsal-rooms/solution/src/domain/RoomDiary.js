import { ConflictError, NotFoundError } from "./errors.js";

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

  cancel(hour) {
    if (!this.#slots.has(hour)) throw new NotFoundError(`No booking at ${hour}:00`);
    const band = this.#slots.get(hour);
    this.#slots.delete(hour);
    return band;
  }

  freeHours() {
    const hours = Array.from({ length: this.closes - this.opens }, (_, i) => this.opens + i);
    return hours.filter((hour) => !this.#slots.has(hour));
  }

  hoursBookedBy(band) {
    return [...this.#slots.values()].filter((name) => name.toLowerCase() === band.toLowerCase()).length;
  }
}
