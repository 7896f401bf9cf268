export function collarTag(name, phone) {
  return phone ? `${name.toUpperCase()} / ${phone}` : name.toUpperCase();
}
