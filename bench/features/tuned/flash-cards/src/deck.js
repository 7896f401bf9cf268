export class Deck {
  constructor() {
    this.cards = [];
  }

  add(front, back) {
    this.cards.push({ front, back });
  }

  find(front) {
    return this.cards.find((card) => card.front === front);
  }
}
