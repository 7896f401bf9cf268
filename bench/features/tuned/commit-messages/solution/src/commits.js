export function subject(message) {
  return message.split('\n')[0].trim();
}

export function shortSubject(message, max) {
  const line = subject(message);
  return line.length > max ? `${line.slice(0, max)}...` : line;
}

export function commitType(message) {
  const line = subject(message);
  return line.includes(':') ? line.split(':')[0] : 'other';
}

export function changelog(messages) {
  return messages.map(subject).filter((line) => !line.startsWith('Merge '));
}
