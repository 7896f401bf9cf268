'use strict';

const SAFETY_MARGIN_CM = 50;

// A reading is { time: 'HH:MM', heightCm }. Tables are in time order.
function parseReading(line) {
  const [time, height] = line.trim().split(/\s+/);
  return { time, heightCm: Number(height) };
}

function depthAt(berth, reading) {
  return berth.chartedCm + reading.heightCm;
}

module.exports = {
  parseReading,
  depthAt,
};
