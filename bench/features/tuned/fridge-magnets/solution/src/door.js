export class FridgeDoor {
  constructor(spaces) {
    this.spaces = spaces;
    this.letters = [];
  }

  stick(letter) {
    if (this.letters.length >= this.spaces) return false;
    this.letters.push(letter.toUpperCase());
    return true;
  }

  peel() {
    return this.letters.pop() ?? null;
  }

  spells(word) {
    return this.letters.join('') === word.toUpperCase();
  }
}
