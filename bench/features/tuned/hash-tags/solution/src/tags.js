export function isTag(word) {
  return word.startsWith('#') && word.length > 1;
}

export function tagsOf(post) {
  return post.split(' ').filter(isTag);
}

export function toTag(word) {
  return (word.startsWith('#') ? word : `#${word}`).toLowerCase();
}
