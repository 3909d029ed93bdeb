// A plot of histories with its controls: zooming, the tooltip, and the commit that is picked.
"use strict";

/** What the plot shows, by the address. A `marked` finding is in the middle until the reader zooms. */
function viewOf(histories, tones, marked) {
  const commits = commitsOf(histories.map(({ series }) => series.track));
  const measured = new Set(histories.flatMap((history) => history.commits));
  const span = commits.slice(
    commits.findIndex((commit) => measured.has(commit)),
    commits.findLastIndex((commit) => measured.has(commit)) + 1,
  );
  const columnOf = new Map(span.map((commit, column) => [commit, column]));
  const named = (key) => columnOf.get(findCommits(parameter(key))[0]);
  const [last, middle] = [span.length - 1, marked ? columnOf.get(likeliestCommit(histories[0], marked)) : null];
  const [from, to] = rangeOf([
    named("from") ?? (marked ? Math.max(0, middle - 100) : 0),
    named("to") ?? (marked ? Math.min(last, middle + 100) : last),
  ]);
  const mixedUnits = new Set(histories.map(({ series }) => series.metric.unit)).size > 1;
  return {
    commits: span,
    lines: histories.map((history, i) => lineOf(history, tones[i], columnOf)),
    marked,
    from,
    to,
    last,
    mixedUnits,
    picked: named("at") ?? middle ?? to,
    relative: mixedUnits || parameter("values") === "relative",
    scale: parameter("scale"),
  };
}

/** Each line's value at a column, its change from the point before, and its step there. */
function readings(view, column) {
  return view.lines.map(({ series, tone, values, steps }) => {
    const value = values[column];
    const previous = values.findLast((other, i) => i < column && other !== null);
    const finding = steps.find((step) => step.column === column)?.finding;
    return el(
      "div.reading",
      view.lines.length > 1 && el("span.track", el(`span.swatch.${tone}`), trackText(series.track)),
      value === null ? el("span.quiet", "not measured") : el("strong", quantity(value, series.metric.unit, 4)),
      value !== null &&
        previous !== undefined &&
        el("span.quiet", changeText(changeOf(previous, value)), " vs previous"),
      finding &&
        link({ finding: finding.id }, { class: toneOf(finding) }, `${finding.kind} of ${changeText(finding.change)}`),
    );
  });
}

function pickedPanel(view) {
  const commit = view.commits[view.picked];
  const previous = view.commits[view.picked - 1];
  const links = dotted(
    timeText(commit),
    outsideLink(commitAddress(commit), "Commit"),
    previous && outsideLink(diffAddress(previous, commit), "Diff"),
  );
  return [
    el("div", el("div", commitLink(commit), " ", commit.subject), el("div.detail", links)),
    el("div", readings(view, view.picked)),
  ];
}

function showTooltip(tooltip, plot, view, column) {
  tooltip.hidden = column === null;
  if (column === null) return;
  const commit = view.commits[column];
  refill(
    tooltip,
    el("div.detail", dotted(el("code", shortHash(commit)), timeText(commit))),
    el("div.clipped", commit.subject),
    readings(view, column),
  );
  const [x, y] = [plot.over.offsetLeft + plot.cursor.left, plot.over.offsetTop + plot.cursor.top];
  const left = x + 16 + tooltip.offsetWidth < plot.width ? x + 16 : x - 16 - tooltip.offsetWidth;
  tooltip.style.translate = `${Math.max(0, left)}px ${clamp(y + 16, 0, plot.height - tooltip.offsetHeight)}px`;
}

/** What the reader can do to a view. `redraw` shows the result. */
function movesOf(view, redraw) {
  const zoom = (from, to, amends = false) => {
    const width = clamp(to - from, Math.min(2, view.last), view.last);
    view.from = clamp(from, 0, view.last - width);
    view.to = view.from + width;
    const whole = width === view.last && !view.marked;
    remember(
      { from: whole ? null : view.commits[view.from].hash, to: whole ? null : view.commits[view.to].hash },
      amends,
    );
    redraw();
  };
  const pan = (columns, amends = false) => zoom(view.from + columns, view.to + columns, amends);
  const scale = (factor, centre = clamp(view.picked, view.from, view.to), amends = false) => {
    const round = factor > 1 ? (reach) => Math.ceil(reach * factor) : (reach) => Math.floor(reach * factor);
    zoom(centre - round(centre - view.from), centre + round(view.to - centre), amends);
  };
  const pick = (column) => {
    view.picked = clamp(column, 0, view.last);
    remember({ at: view.commits[view.picked].hash }, true);
    const beyond = view.picked - clamp(view.picked, view.from, view.to);
    if (beyond) pan(beyond, true);
    else redraw();
  };
  const pickStep = (direction) => {
    const distances = view.lines.flatMap((line) => line.steps).map(({ column }) => direction * (column - view.picked));
    pick(view.picked + direction * Math.min(view.last, ...distances.filter((distance) => distance > 0)));
  };
  return {
    zoom,
    scale,
    pick,
    pickStep,
    reset: () => zoom(0, view.last),
    page: (direction) => pan(direction * Math.ceil((view.to - view.from) / 2)),
  };
}

function onPlotKey(event, view, moves) {
  const move = (direction) => (event.shiftKey ? moves.pickStep(direction) : moves.pick(view.picked + direction));
  const action = {
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    Home: () => moves.pick(0),
    End: () => moves.pick(view.last),
    "+": () => moves.scale(0.5),
    "=": () => moves.scale(0.5),
    "-": () => moves.scale(2),
    0: moves.reset,
    Enter: () => (location.hash = addressOf({ commit: view.commits[view.picked].hash })),
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function listenToPointer(plot, moves) {
  const columnAt = (event) => plot.posToIdx(event.clientX - plot.over.getBoundingClientRect().left);
  let lastTurn = -Infinity;
  plot.over.addEventListener("click", (event) => moves.pick(columnAt(event)));
  plot.over.addEventListener("dblclick", moves.reset);
  plot.over.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return; // Browsers report a pinch on a touchpad so too.
    event.preventDefault();
    moves.scale(Math.exp(clamp(event.deltaY, -40, 40) / 150), columnAt(event), event.timeStamp - lastTurn < 1000);
    lastTurn = event.timeStamp;
  });
}

function plotControls(view, moves) {
  const button = (text, label, onclick) => el("button", { title: label, "aria-label": label, onclick }, text);
  return el(
    "div.toolbar",
    !view.mixedUnits &&
      menu("values", "Values", [
        [null, "Absolute"],
        ["relative", "Relative"],
      ]),
    menu("scale", "Scale", [
      [null, "Fit without spikes"],
      ["all", "Fit every point"],
      ["zero", "From zero"],
      ["log", "Logarithmic"],
    ]),
    el(
      "span.hint.wide",
      view.relative && "0% is where all the lines shown have begun. ",
      "Drag to zoom; click to pick a commit.",
    ),
    el(
      "div.buttons",
      button("‹", "Earlier", () => moves.page(-1)),
      button("−", "Zoom out", () => moves.scale(2)),
      button("+", "Zoom in", () => moves.scale(0.5)),
      button("›", "Later", () => moves.page(1)),
      button("All", "Show all commits", moves.reset),
    ),
  );
}

/** `tones` name the colours of the histories' lines. */
function explorer(histories, tones, marked = null) {
  const view = viewOf(histories, tones, marked);
  const tooltip = el("div.tooltip", { hidden: "" });
  const panel = el("div.picked", { "aria-live": "polite" }, pickedPanel(view));
  let plot = null;
  const moves = movesOf(view, () => {
    plot.setData(plotData(view));
    refill(panel, pickedPanel(view));
  });
  const box = el("div.plot", tooltip, {
    id: "plot",
    tabindex: 0,
    role: "application",
    "aria-label": "History. Arrow keys pick a commit; plus and minus zoom.",
    onkeydown: (event) => onPlotKey(event, view, moves),
  });

  // This also tells when the box joins the page, and when it leaves.
  const observer = new ResizeObserver(() => {
    if (!box.isConnected) {
      observer.disconnect();
      plot?.destroy();
    } else if (plot) {
      plot.setSize({ width: box.clientWidth, height: box.clientHeight });
    } else {
      plot = createPlot(box, view, moves.zoom, (column) => showTooltip(tooltip, plot, view, column));
      listenToPointer(plot, moves);
    }
  });
  observer.observe(box);
  return el("section.card.explorer", plotControls(view, moves), box, panel);
}
