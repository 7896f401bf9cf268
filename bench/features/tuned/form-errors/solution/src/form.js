import { isBlank, tooLong } from './rules.js';

export function missingFields(values, required) {
  return required.filter((name) => isBlank(values[name]));
}

export function fieldError(value, max) {
  if (isBlank(value)) return 'Required';
  return tooLong(value, max) ? `At most ${max} characters` : null;
}
