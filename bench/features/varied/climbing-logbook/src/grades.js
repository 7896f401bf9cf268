const SCALE = ['4', '5', '5+', '6a', '6a+', '6b', '6b+', '6c', '7a'];

/** Position on the scale; higher is harder. */
const rank = (grade) => SCALE.indexOf(grade);

module.exports = { SCALE, rank };
