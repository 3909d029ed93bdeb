// Which values a drawing makes room for.
"use strict";

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

function median(values) {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function rangeOf(values) {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** The range of `kept`, and of the values but for a few far from the rest, which would flatten them. */
function rangeWithoutSpikes(values, kept) {
  const sorted = Float64Array.from(values).sort();
  const few = Math.floor(sorted.length / 30);
  const [low, high] = rangeOf([sorted[few], sorted.at(-1 - few), ...kept]);
  const reach = high - low;
  return rangeOf([...values.filter((value) => value >= low - reach && value <= high + reach), ...kept]);
}

/** Wider by `share` at each end, and never empty. */
function padded(range, share) {
  const [low, high] = range;
  const room = high > low ? (high - low) * share : Math.abs(high) / 20 || 1;
  return [low - room, high + room];
}
