// A series in the room of a word. Its points are loaded only once it is nearly on the screen.
"use strict";

const SPARK = { width: 140, height: 30, margin: 3, points: 60, leastRange: 0.08 };

/** Calls `use` with the series' history when `node` comes into view. */
function whenVisible(node, series, use) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      loadHistory(series).then(use, (error) => refill(node, el("span.quiet", { title: error.message }, "not loaded")));
    },
    { rootMargin: "200px" },
  );
  observer.observe(node);
  return node;
}

/** The latest points; or with `commit`, those round it, in the colour `tone` from there on. */
function sparkline({ series, values, commits }, commit, tone) {
  const { positions } = series.track;
  const split = commit ? commits.findIndex((other) => positions.get(other) >= positions.get(commit)) : -1;
  const end = split < 0 ? values.length : Math.min(values.length, split + SPARK.points / 2);
  const begin = Math.max(0, end - SPARK.points);
  const shown = values.slice(begin, end);
  // Unless there is a step to show, slight noise stays slight.
  const level = values[split] ?? shown.at(-1);
  const reach = tone === "accent" ? (level * SPARK.leastRange) / 2 : 0;
  const [low, high] = padded(rangeWithoutSpikes(shown, [level - reach, level + reach]), 0);

  const { width, height, margin } = SPARK;
  const x = (i) => width - margin - ((end - 1 - i) / Math.max(1, shown.length - 1)) * (width - 2 * margin);
  const y = (i) => height - margin - clamp((values[i] - low) / (high - low), 0, 1) * (height - 2 * margin);
  const line = (selector, from, to) =>
    svg(selector, {
      points: values
        .slice(from, to)
        .map((_, i) => `${x(from + i)},${y(from + i)}`)
        .join(" "),
    });
  const dot = split < 0 ? end - 1 : split;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    line("polyline", begin, split < 0 ? end : split),
    split >= 0 && line(`polyline.${tone}`, Math.max(begin, split - 1), end),
    svg(`circle.${tone}`, { cx: x(dot), cy: y(dot), r: 2.2 }),
  );
}

/** `commitOf` picks the commit from the history. */
function sparkCell(series, commitOf = (_) => null, tone = "accent") {
  const cell = el("td.spark");
  return whenVisible(cell, series, (history) => fill(cell, sparkline(history, commitOf(history), tone)));
}
