// One benchmark: its history on every machine, and its steps.
"use strict";

/** The series that the address names by `track`, or else by machine, configuration and branch, or else the first few. */
function shownSeries(candidates) {
  const [keys, tracks] = [parameters().getAll("track"), chosenTracks()];
  const named = candidates.filter(({ track }) => keys.includes(track.key));
  const filtered = candidates.filter(({ track }) => tracks.includes(track));
  return named.length ? named : (filtered.length ? filtered : candidates).slice(0, LINE_COLOURS);
}

function trackChips(candidates, shown, toneOfSeries) {
  const chip = (series, i) => {
    const on = shown.includes(series);
    // Turning off the last one brings back the others.
    const next = candidates.filter(
      (other) => (on && shown.length === 1) || shown.includes(other) !== (other === series),
    );
    const onclick = () =>
      change({ track: next.map(({ track }) => track.key), machine: null, config: null, branch: null });
    return el(
      "button.chip",
      { id: `track-${i}`, "aria-pressed": String(on), onclick },
      el(`span.swatch.${toneOfSeries(series)}`),
      trackText(series.track) || series.track.machine,
    );
  };
  return el("div.toolbar", { role: "group", "aria-label": "Machines on the plot" }, candidates.map(chip));
}

function stepCell(finding) {
  const { id, first, series, note } = finding;
  return el(
    "td.subject",
    link({ finding: id }, { class: "row-link" }, first.subject || shortHash(first)),
    el("div.detail", dotted(rangeText(finding), dayText(first), trackText(series.track), note && el("q", note))),
  );
}

async function benchmarkPage(name) {
  const all = site.series.filter((series) => series.name === name);
  if (!all.length)
    return missingPage("benchmark", name, link({ view: "benchmarks", q: name }, "Search for names like it"), ".");
  const metrics = [...new Set(all.map((series) => series.metric.name))];
  const metric = metrics.includes(parameter("metric")) ? parameter("metric") : metrics[0];
  const candidates = all.filter((series) => series.metric.name === metric);
  const shown = shownSeries(candidates);
  const toneOfSeries = (series) => `line-${candidates.indexOf(series) % LINE_COLOURS}`;
  const histories = await Promise.all(shown.map(loadHistory));
  const findings = site.findings.filter((finding) => shown.includes(finding.series));
  const { unit, better } = shown[0].metric;
  const tab = (one) => link(here({ metric: one }), { "aria-current": one === metric && "page" }, one);
  const lacking = ["metric", ...TRACK_FILTERS].some((key) => parameter(key) !== null) && !shown.some(seriesFilter());

  return {
    title: name,
    body: [
      el("h1.name", jointed(name)),
      el(
        "p.quiet",
        dotted(
          metric,
          !MULTIPLES.has(unit) && unit !== metric && unit,
          better && `${better} is better`,
          candidates.length === 1 && trackText(shown[0].track),
          outsideLink(histories[0].source, "Source"),
        ),
      ),
      lacking &&
        el(
          "p.notice",
          "It was not measured on the machine or with the metric that the link names. This is what there is.",
        ),
      metrics.length > 1 && el("nav.tabs", { "aria-label": "Metrics" }, metrics.map(tab)),
      candidates.length > 1 && trackChips(candidates, shown, toneOfSeries),
      explorer(histories, shown.map(toneOfSeries)),
      el("h2", "Steps"),
      findings.length
        ? paged(findings, ROWS_ON_A_PAGE, "step", (page) => el("section.card", findingsTable(page, "Commit", stepCell)))
        : el(
            "p.quiet",
            "None was found.",
            all.some((series) => series.metric.name !== metric && series.findings.length) &&
              " A step that only repeats another metric's is shown with that one.",
          ),
      shown.length === 1 && titledCard("Measured on", factList("dl.facts", trackFacts(shown[0].track))),
    ],
  };
}
