export class Deck {
  constructor() {
    this.cards = [];
  }

  add(front, back) {
    this.cards.push({ front, back, streak: 0 });
  }

  find(front) {
    return this.cards.find((card) => card.front === front);
  }

  answer(front, guess) {
    const card = this.find(front);
    const right = card.back.toLowerCase() === guess.toLowerCase();
    card.streak = right ? card.streak + 1 : 0;
    return right;
  }

  toPractise() {
    return this.cards.filter((card) => card.streak < 2).map((card) => card.front);
  }
}
