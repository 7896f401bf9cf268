const { isPlain } = require('./charset');

const RATES = { domestic: 4, international: 11 };

exports.rateFor = function (number) {
    return number.startsWith('+44') ? RATES.domestic : RATES.international;
};

exports.segmentSize = function (text) {
    return isPlain(text) ? 160 : 70;
};

exports.segmentCount = function (text) {
    return Math.max(1, Math.ceil(text.length / exports.segmentSize(text)));
};

// Price in pence.
exports.priceOf = function (message) {
    return exports.rateFor(message.to) * exports.segmentCount(message.body);
};
