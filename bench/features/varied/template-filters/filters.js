// Filters usable in templates as {{ value | name }}.
module.exports = {
  upper(text) {
    return text.toUpperCase();
  },

  squish(text) {
    return text.trim().replace(/\s+/g, ' ');
  }
};
