// Filters usable in templates as {{ value | name }}.
module.exports = {
  upper(text) {
    return text.toUpperCase();
  },

  squish(text) {
    return text.trim().replace(/\s+/g, ' ');
  },

  sentenceList(items) {
    if (items.length < 2) return items.join('');
    return `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
  },

  teaser(text, words = 5) {
    const all = this.squish(text).split(' ');
    return all.slice(0, words).join(' ') + (all.length > words ? '...' : '');
  },

  fee(pence) {
    return pence === 0 ? 'Free' : `£${(pence / 100).toFixed(2)}`;
  }
};
