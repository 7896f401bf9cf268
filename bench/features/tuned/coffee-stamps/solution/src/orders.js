export function isCoffee(drink) {
  return ['espresso', 'latte', 'mocha'].includes(drink);
}

export function stampsFor(order) {
  return isCoffee(order.drink) ? order.cups : 0;
}
