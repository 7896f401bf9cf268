export function isBlank(value) {
  return value === undefined || value === null || value.trim() === '';
}

export function tooLong(value, max) {
  return value.trim().length > max;
}
