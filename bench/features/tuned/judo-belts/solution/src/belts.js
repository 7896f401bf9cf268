export const BELTS = ['white', 'yellow', 'orange', 'green', 'blue', 'brown', 'black'];
