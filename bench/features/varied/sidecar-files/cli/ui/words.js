export default function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
