export class Auction {
  constructor(reserve) {
    this.reserve = reserve;
    this.bids = [];
  }

  highest() {
    return Math.max(0, ...this.bids.map((bid) => bid.amount));
  }

  bid(name, amount) {
    if (amount <= this.highest()) return false;
    this.bids.push({ name, amount });
    return true;
  }

  leader() {
    return this.bids.at(-1)?.name ?? null;
  }

  isSold() {
    return this.highest() >= this.reserve;
  }
}
