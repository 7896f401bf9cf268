export function readyToWash(cars) {
  return cars.filter((car) => car.paid && car.height <= 210).map((car) => car.plate);
}

export function canRun(degrees, wind) {
  return degrees > 0 && wind <= 60;
}
