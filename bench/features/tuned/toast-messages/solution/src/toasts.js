export class Toasts {
  constructor(max) {
    this.max = max;
    this.items = [];
  }

  show(text, level = 'info') {
    this.items.push({ text, level });
    if (this.items.length > this.max) this.items.shift();
  }

  dismiss(index) {
    this.items.splice(index, 1);
  }

  hasErrors() {
    return this.items.some((item) => item.level === 'error');
  }
}
