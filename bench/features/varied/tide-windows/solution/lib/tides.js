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

function clearance(berth, reading, draftCm) {
  return Math.max(0, depthAt(berth, reading) - draftCm);
}

function safeTimes(berth, readings, draftCm) {
  return readings.filter((r) => clearance(berth, r, draftCm) >= SAFETY_MARGIN_CM).map((r) => r.time);
}

function nextEntry(berth, readings, draftCm, now) {
  return safeTimes(berth, readings, draftCm).find((time) => time >= now) ?? null;
}

module.exports = {
  parseReading,
  depthAt,
  clearance,
  safeTimes,
  nextEntry,
};
