export class Shelf {
  constructor() {
    this.books = [];
  }

  add(title, pages) {
    this.books.push({ title, pages });
  }
}
