export class Party {
  constructor() {
    this.guests = [];
  }

  invite(name) {
    this.guests.push({ name, coming: false });
  }

  confirm(name) {
    const guest = this.guests.find((each) => each.name === name);
    if (!guest) return false;
    guest.coming = true;
    return true;
  }

  headCount() {
    return this.guests.filter((guest) => guest.coming).length;
  }

  undecided() {
    return this.guests.filter((guest) => !guest.coming).map((guest) => guest.name);
  }
}
