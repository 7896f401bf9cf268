export class SlideShow {
  constructor(titles) {
    this.titles = titles;
    this.index = 0;
  }

  current() {
    return this.titles[this.index];
  }

  forward() {
    this.index = (this.index + 1) % this.titles.length;
  }

  back() {
    this.index = Math.max(0, this.index - 1);
  }
}
