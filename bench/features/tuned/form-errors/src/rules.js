export function isBlank(value) {
  return value === undefined || value === null || value.trim() === '';
}
