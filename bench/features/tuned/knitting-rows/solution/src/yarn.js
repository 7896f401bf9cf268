export function ballsNeeded(metres, metresPerBall) {
  return Math.ceil(metres / metresPerBall);
}
