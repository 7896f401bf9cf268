export const sumBy = (items, pick) => items.reduce((total, item) => total + pick(item), 0);
