// The list of every series, a page at a time.
"use strict";

const ROWS_ON_A_PAGE = 50;

/** Each gives a number, and the largest comes first. Without one, the list is by name. */
const ORDERS = new Map([
  ["change", (series) => (series.previous === null ? -1 : Math.abs(changeOf(series.previous, series.latest)))],
  ["step", (series) => series.findings[0]?.first.date ?? -Infinity],
]);

function chosenSeries() {
  return searched(site.series.filter(seriesFilter()), (series) => series.name);
}

function ordered(series) {
  const order = ORDERS.get(parameter("sort"));
  if (!order) return series;
  const keyed = series.map((one) => ({ one, key: order(one) }));
  return keyed.sort((a, b) => b.key - a.key || 0).map(({ one }) => one);
}

function sortHeading(selector, text, order) {
  const chosen = parameter("sort") === order;
  const button = el("button.plain", { id: `sort-${order}`, onclick: () => change({ sort: order, page: null }) }, text);
  return [selector, { "aria-sort": chosen && (order ? "descending" : "ascending") }, button];
}

function benchmarkRow(series) {
  const [step] = series.findings;
  return el(
    "tr",
    nameCell(series, placeOfSeries(series)),
    sparkCell(series),
    el("td.number", quantity(series.latest, series.metric.unit)),
    el("td.number.quiet", series.previous !== null && changeText(changeOf(series.previous, series.latest))),
    el(
      "td.number.pair",
      step && [
        step.open && [el("span.badge.bad", "open"), " "],
        link({ finding: step.id }, el(`strong.${toneOf(step)}`, changeText(step.change))),
        el("div.detail", dayText(step.first)),
      ],
    ),
  );
}

function benchmarkList() {
  return searchable("Search benchmarks", SERIES_FILTERS, () => {
    const series = ordered(chosenSeries());
    if (!series.length) return nothingMatches("benchmarks");
    const headings = [
      sortHeading("th", "Benchmark", null),
      ["th.spark", "Lately"],
      ["th.number", "Latest"],
      sortHeading("th.number", "Last change", "change"),
      sortHeading("th.number.pair", "Last step", "step"),
    ];
    return paged(series, ROWS_ON_A_PAGE, "row", (page) => el("section.card", table(headings, page.map(benchmarkRow))));
  });
}

function benchmarksPage() {
  return { title: "Benchmarks", body: [el("h1", counted(site.benchmarkCount, "benchmark")), benchmarkList()] };
}
