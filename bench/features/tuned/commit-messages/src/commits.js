export function subject(message) {
  return message.split('\n')[0].trim();
}
