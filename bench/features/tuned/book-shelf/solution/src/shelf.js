export class Shelf {
  constructor() {
    this.books = [];
  }

  add(title, pages) {
    this.books.push({ title, pages });
  }

  has(title) {
    return this.books.some((book) => book.title === title);
  }

  totalPages() {
    return this.books.reduce((sum, book) => sum + book.pages, 0);
  }

  longerThan(pages) {
    return this.books.filter((book) => book.pages > pages).map((book) => book.title);
  }
}
