const RATES = { domestic: 4, international: 11 };

exports.rateFor = function (number) {
    return number.startsWith('+44') ? RATES.domestic : RATES.international;
};

// Price in pence.
exports.priceOf = function (message) {
    return exports.rateFor(message.to);
};
