// The values before a step above a line, and those after it below.
"use strict";

function histogram(finding, before, after) {
  const all = [...before, ...after];
  const [low, high] = padded(rangeWithoutSpikes(all, [finding.before, finding.after]), 0.04);
  const bins = clamp(Math.round(3 * Math.sqrt(all.length)), 16, 48);
  const binOf = (value) => clamp(Math.floor(((value - low) / (high - low)) * bins), 0, bins - 1);
  const { unit } = finding.series.metric;
  const between = (from, to) =>
    quantityPair(low + (from / bins) * (high - low), low + (to / bins) * (high - low), unit);

  const bars = (values, tone, upward) => {
    const counts = tally(values.map(binOf));
    const most = Math.max(...counts.values());
    return [...counts].map(([bin, count]) => {
      const height = Math.max(1, (48 * count) / most);
      const box = { x: bin + 0.08, width: 0.84, y: upward ? 49.5 - height : 50.5, height };
      return svg(
        `rect.${tone}`,
        box,
        svg("title", `${counted(count, "commit")}: ${between(bin, bin + 1).join(" to ")}`),
      );
    });
  };
  return el(
    "figure.histogram",
    el("div.quiet", `Before: ${counted(before.length, "commit")}`),
    svg(
      "svg",
      {
        viewBox: `0 0 ${bins} 100`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": "Histograms of the values before and after",
      },
      bars(before, "quiet", true),
      bars(after, toneOf(finding), false),
      svg("line", { x1: 0, x2: bins, y1: 50, y2: 50 }),
    ),
    el(`div.${toneOf(finding)}`, `After: ${counted(after.length, "commit")}`),
    el(
      "figcaption",
      [between(0, bins)[0], between(bins / 2, bins)[0], between(0, bins)[1]].map((text) => el("span", text)),
    ),
  );
}
