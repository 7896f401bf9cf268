// True when every character fits the 7-bit alphabet our carrier accepts.
exports.isPlain = function (text) {
    return /^[\x20-\x7e\n]*$/.test(text);
};
