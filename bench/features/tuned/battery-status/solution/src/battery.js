export function bars(percent) {
  return Math.ceil(percent / 25);
}

export function shouldWarn(percent, plugged) {
  return percent <= 15 && !plugged;
}

export function afterCharging(percent, minutes) {
  return Math.min(100, percent + 2 * minutes);
}
