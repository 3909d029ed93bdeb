// Draws histories with uPlot, a column for each commit. explorer.js makes the drawing answer to the reader.
"use strict";

const LINE_COLOURS = 8;
const PLOT_FONT = "12px system-ui, sans-serif";

function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue("--" + name);
}

/** A history laid over the plot's columns, with its steps and levels, or else its median. `base` is what relative values are shares of. */
function lineOf(history, tone, columnOf) {
  const { series, commits } = history;
  const values = new Array(columnOf.size).fill(null);
  commits.forEach((commit, i) => (values[columnOf.get(commit)] = history.values[i]));
  const column = (i) => columnOf.get(commits[i]);
  const levels = new Map();
  const steps = series.findings.map((finding) => {
    const { begin, index, end } = history.steps.get(finding.id);
    for (const [from, to, value] of [
      [begin, index, finding.before],
      [index, end, finding.after],
    ])
      if (!levels.has(from)) levels.set(from, { from: column(from), to: column(to - 1), value });
    return { finding, column: column(index) };
  });
  if (!steps.length) levels.set(0, { from: column(0), to: column(commits.length - 1), value: median(history.values) });
  return { series, tone, values, steps, levels: [...levels.values()], base: 1 };
}

function valuesInView(values, view) {
  return values.slice(view.from, view.to + 1).filter((value) => value !== null);
}

/** Where a line's value goes on the y axis, or null if it has no place there. */
function heightOf(value, line, view) {
  const height = value === null || !view.relative ? value : 1 + changeOf(line.base, value);
  return Number.isFinite(height) && (view.scale !== "log" || height > 0) ? height : null;
}

function plotData(view) {
  // Lines meet where the last of them begins.
  const starts = view.lines.map(({ values }) =>
    values.slice(view.from, view.to + 1).findIndex((value) => value !== null),
  );
  for (const line of view.lines) {
    const shared = valuesInView(line.values, { from: view.from + Math.max(0, ...starts), to: view.to });
    line.base = median(shared.length ? shared.slice(0, 5) : valuesInView(line.values, view).slice(-5));
  }
  const heights = view.lines.map((line) => line.values.map((value) => heightOf(value, line, view)));
  return [view.commits.map((_, column) => column), ...heights];
}

function heightRange(plot, view) {
  const ranges = view.lines.flatMap((line, i) => {
    const heights = valuesInView(plot.data[i + 1], view);
    if (!heights.length) return [];
    const levels = line.levels.filter(({ from, to }) => to >= view.from && from <= view.to);
    const kept = [heights.at(-1), ...levels.map(({ value }) => heightOf(value, line, view) ?? heights[0])];
    return view.scale === null ? rangeWithoutSpikes(heights, kept) : rangeOf(heights);
  });
  const [low, high] = rangeOf(ranges.length ? ranges : [1]);
  if (view.scale === "log") return padded([Math.log(low) - 1e-3, Math.log(high) + 1e-3], 0.1).map(Math.exp);
  const [bottom, top] = padded(view.scale === "zero" ? rangeOf([0, low, high]) : [low, high], 0.1);
  return [low >= 0 && !view.relative ? Math.max(0, bottom) : bottom, top];
}

/** uPlot's own ticks are whole digits, of which a narrow range has none. */
function logTicks(low, high) {
  const lowest = Math.floor(Math.log10(low));
  const powers = Array.from({ length: Math.ceil(Math.log10(high)) - lowest + 1 }, (_, i) => 10 ** (lowest + i));
  const gap = 10 ** Math.floor(Math.log10((high - low) / 2));
  const even = Array.from({ length: 21 }, (_, i) => (Math.ceil(low / gap) + i) * gap);
  const candidates =
    high / low < 5 ? even : high / low < 1000 ? powers.flatMap((power) => [power, 2 * power, 5 * power]) : powers;
  const ticks = candidates.filter((tick) => tick >= low && tick <= high);
  return ticks.filter((_, i) => i % Math.ceil(ticks.length / 9) === 0);
}

function heightLabels(ticks, view) {
  const { unit } = view.lines[0].series.metric;
  const plain = (number) => String(Number(number.toPrecision(12)));
  const largest = Math.max(...ticks.map(Math.abs));
  return ticks.map((tick) => {
    if (view.relative) return (tick > 1 + 1e-9 ? "+" : "") + plain(Number((100 * tick - 100).toFixed(6))) + "%";
    // Ticks are round in powers of ten, not of 1024. A unit of the user's may be long, and stands above the plot.
    const { divisor, suffix } = multipleFor(
      view.scale === "log" ? tick : largest,
      ["ns", "B/s"].includes(unit) ? unit : "",
    );
    return plain(tick / divisor) + (unit === "B" ? ` ${suffix}B` : suffix);
  });
}

function stroke({ ctx }, tone, width, dashes, from, to) {
  ctx.strokeStyle = colour(tone);
  ctx.lineWidth = width * devicePixelRatio;
  ctx.setLineDash(dashes.map((dash) => dash * devicePixelRatio));
  ctx.beginPath();
  ctx.moveTo(...from);
  ctx.lineTo(...to);
  ctx.stroke();
}

function drawLevels(plot, view) {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  for (const line of view.lines) {
    for (const { from, to, value } of line.levels) {
      const height = heightOf(value, line, view);
      const end = (column) => [plot.valToPos(column, "x", true), plot.valToPos(height, "y", true)];
      if (height !== null) stroke(plot, line.tone, 2, [], end(from - 0.5), end(to + 0.5));
    }
  }
  ctx.restore();
}

/** Where labels would overlap, that of the marked or else the larger step stays. */
function drawSteps(plot, view) {
  const { ctx, bbox } = plot;
  const weight = ({ finding }) => (finding === view.marked ? Infinity : Math.abs(finding.change));
  const steps = view.lines
    .flatMap((line) => line.steps)
    .filter(({ column }) => column >= view.from && column <= view.to);
  const labelled = [];
  ctx.save();
  ctx.font = `600 ${12 * devicePixelRatio}px system-ui, sans-serif`;
  ctx.textAlign = "center";
  ctx.textBaseline = "bottom";
  for (const { finding, column } of steps.sort((a, b) => weight(b) - weight(a))) {
    const x = plot.valToPos(column - 0.5, "x", true);
    const marked = finding === view.marked;
    stroke(plot, toneOf(finding), marked ? 2 : 1, marked ? [] : [4, 3], [x, bbox.top], [x, bbox.top + bbox.height]);
    if (labelled.some((other) => Math.abs(other - x) < 54 * devicePixelRatio)) continue;
    labelled.push(x);
    ctx.fillStyle = colour(toneOf(finding));
    ctx.fillText(changeText(finding.change), x, bbox.top - 3 * devicePixelRatio);
  }
  ctx.restore();
}

/** The commits that the marked step may be at, if there are several. */
function drawDoubt(plot, view) {
  const { ctx, bbox } = plot;
  const [base, first] = [view.marked.base, view.marked.first].map((commit) => view.commits.indexOf(commit));
  const [left, right] = [base, first].map((column) =>
    plot.valToPos(clamp(column, view.from - 1, view.to) + 0.5, "x", true),
  );
  ctx.save();
  ctx.fillStyle = colour(toneOf(view.marked)) + "18";
  if (first - base > 1) ctx.fillRect(left, bbox.top, right - left, bbox.height);
  ctx.restore();
}

function drawPicked(plot, view) {
  const { ctx, bbox } = plot;
  if (view.picked < view.from || view.picked > view.to) return;
  const width = clamp(bbox.width / (view.to - view.from + 1), 3 * devicePixelRatio, 14 * devicePixelRatio);
  ctx.save();
  ctx.fillStyle = colour("picked");
  ctx.fillRect(plot.valToPos(view.picked, "x", true) - width / 2, bbox.top, width, bbox.height);
  ctx.restore();
}

/** `view` is read at each drawing. `onSelect` gets the ends of a drag, and `onHover` a column or null. */
function createPlot(box, view, onSelect, onHover) {
  const axis = {
    stroke: () => colour("quiet"),
    font: PLOT_FONT,
    ticks: { show: false },
    grid: { stroke: () => colour("grid"), width: 1 },
  };
  const commitLabel = (commit) => (commit ? `${dayText(commit)}\n${printable(shortHash(commit)).slice(0, 14)}` : "");
  const options = {
    width: box.clientWidth,
    height: box.clientHeight,
    padding: [24, 24, 0, 0],
    legend: { show: false },
    cursor: {
      y: false,
      drag: { x: true, y: false, dist: 5, setScale: false },
      bind: { dblclick: () => null },
      points: { size: 7 },
    },
    scales: {
      x: { time: false, range: () => [view.from - 0.5, view.to + 0.5] },
      y: { distr: view.scale === "log" ? 3 : 1, range: (plot) => heightRange(plot, view) },
    },
    axes: [
      {
        ...axis,
        grid: { show: false },
        size: 42,
        space: 96,
        incrs: [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]),
        values: (_, columns) => columns.map((column) => commitLabel(view.commits[column])),
      },
      {
        ...axis,
        space: 44,
        ...(view.scale === "log" && {
          splits: ({ scales }) => logTicks(scales.y.min, scales.y.max),
          filter: (_, ticks) => ticks,
        }),
        values: (_, ticks) => heightLabels(ticks, view),
        size: (_, labels) => 16 + 7 * Math.max(4, ...(labels ?? []).map((label) => label.length)),
      },
    ],
    series: [
      {},
      ...view.lines.map((line) => ({
        stroke: () => colour(line.tone) + "99",
        width: 1.25,
        spanGaps: true,
        points: {
          show: () => valuesInView(line.values, view).length * 7 < box.clientWidth,
          size: 5,
          stroke: () => colour(line.tone),
          fill: () => colour(line.tone),
        },
      })),
    ],
    hooks: {
      drawAxes: [(plot) => view.marked && drawDoubt(plot, view), (plot) => drawPicked(plot, view)],
      draw: [(plot) => drawLevels(plot, view), (plot) => drawSteps(plot, view)],
      setCursor: [(plot) => onHover(plot.cursor.idx)],
      setSelect: [
        (plot) => {
          const { left, width } = plot.select;
          plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
          if (width > 0) onSelect(Math.ceil(plot.posToVal(left, "x")), Math.floor(plot.posToVal(left + width, "x")));
        },
      ],
    },
  };
  return new uPlot(options, plotData(view), box);
}
