export class History {
  constructor() {
    this.texts = [];
  }

  push(text) {
    this.texts.push(text);
  }

  undo() {
    return this.texts.pop() ?? null;
  }

  canUndo() {
    return this.texts.length > 0;
  }
}
