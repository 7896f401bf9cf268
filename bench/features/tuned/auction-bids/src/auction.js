export class Auction {
  constructor(reserve) {
    this.reserve = reserve;
    this.bids = [];
  }

  highest() {
    return Math.max(0, ...this.bids.map((bid) => bid.amount));
  }
}
