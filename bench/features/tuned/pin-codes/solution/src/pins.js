export function isPin(code) {
  return /^(?:\d{4}|\d{6})$/.test(code);
}

export function isWeak(code) {
  return [...code].every((character) => character === code[0]);
}

export function mask(code) {
  return code.slice(-2).padStart(code.length, '*');
}
