const filters = require('./filters');

module.exports = function render(template, data) {
  return template.replace(/{{\s*(\w+)\s*\|\s*(\w+)\s*}}/g, (_, key, name) => filters[name](data[key]));
};
