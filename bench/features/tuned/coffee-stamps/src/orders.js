export function isCoffee(drink) {
  return ['espresso', 'latte', 'mocha'].includes(drink);
}
