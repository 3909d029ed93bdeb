// How numbers, changes and dates read.
"use strict";

const MULTIPLES = new Map([
  ["ns", { step: 1000, names: ["ns", "µs", "ms", "s"] }],
  ["B", { step: 1024, names: ["B", "KiB", "MiB", "GiB", "TiB"] }],
  ["B/s", { step: 1000, names: ["B/s", "kB/s", "MB/s", "GB/s", "TB/s"] }],
]);

/** The multiple of `unit` that suits a value of this size: what to divide by, and what to write after. */
function multipleFor(size, unit) {
  const known = MULTIPLES.get(unit);
  const { step, names } = known ?? { step: 1000, names: ["", "k", "M", "G", "T"] };
  let power = 0;
  while (power + 1 < names.length && Math.abs(size) >= step ** (power + 1) * 0.9995) power++;
  const suffix = known ? " " + names[power] : names[power] + (unit && !unit.startsWith("/") ? " " : "") + unit;
  return { divisor: step ** power, suffix };
}

function digitsOf(number, digits) {
  if (Number.isInteger(number) && Math.abs(number) < 1e6) return String(number);
  return Math.abs(number) >= 999.5 && Math.abs(number) < 1e6 ? number.toFixed(0) : number.toPrecision(digits);
}

function quantity(value, unit, digits = 3) {
  const { divisor, suffix } = multipleFor(value, unit);
  return digitsOf(value / divisor, digits) + suffix;
}

/** Two values, with as many digits as it takes to tell them apart. */
function quantityPair(before, after, unit) {
  let digits = 3;
  while (digits < 9 && before !== after && quantity(before, unit, digits) === quantity(after, unit, digits)) digits++;
  return [quantity(before, unit, digits), quantity(after, unit, digits)];
}

/** The change as a share of `before`: infinite from 0. */
function changeOf(before, after) {
  return before === after ? 0 : (after - before) / Math.abs(before);
}

function changeText(change) {
  const size = Math.abs(100 * change);
  if (!Number.isFinite(change)) return "from 0";
  if (change >= 9) return "×" + digitsOf(change + 1, 3);
  if (size < 0.005) return "0%";
  return (change > 0 ? "+" : "−") + size.toFixed(size >= 99.95 ? 0 : size >= 0.1 ? 1 : 2) + "%";
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** In UTC, so that everyone who opens a link sees the same. */
function timeText(commit) {
  return new Date(1000 * commit.date).toJSON()?.replace(/T(.{5}).*/, " $1 UTC") ?? "";
}

function dayText(commit) {
  return timeText(commit).split(" ")[0];
}

/** A label that is no hash, such as a release's name, stays whole. */
function shortHash(commit) {
  return /^[0-9a-f]{12,}$/.test(commit.hash) ? commit.hash.slice(0, 8) : commit.hash;
}

/** What sets a track apart from the site's others: nothing, if it is alone. */
function trackText(track) {
  const telling = ["machine", "configuration", "branch"].filter((key) => site.varies.has(key));
  const words = telling.map((key) => track[key]);
  if (track.paired && !words.some((word) => word.includes("paired"))) words.push("paired");
  return words.filter(Boolean).join(" · ");
}
