export class Party {
  constructor() {
    this.guests = [];
  }

  invite(name) {
    this.guests.push({ name, coming: false });
  }
}
