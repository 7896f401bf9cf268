export function fitsCabin(bag) {
  return bag.kilos <= 8 && bag.length <= 55;
}

export function totalKilos(bags) {
  return bags.reduce((sum, bag) => sum + bag.kilos, 0);
}
