export function cardText(message, sender) {
  return `${message.trim()} - ${sender || 'A friend'}`;
}
