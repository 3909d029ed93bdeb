// What the lists share: search, filters and pages.
"use strict";

/** By their keys in the address. */
const FILTERS = {
  status: { label: "Status", choices: () => ["open", ...new Set(site.findings.map((finding) => finding.status))] },
  kind: { label: "Kind", choices: () => site.findings.map((finding) => finding.kind) },
  metric: { label: "Metric", choices: () => site.metrics.map((metric) => metric.name) },
  machine: { label: "Machine", choices: () => site.tracks.map((track) => track.machine) },
  config: { label: "Configuration", choices: () => site.tracks.map((track) => track.configuration) },
  branch: { label: "Branch", choices: () => site.tracks.map((track) => track.branch) },
};
const TRACK_FILTERS = ["machine", "config", "branch"];
const SERIES_FILTERS = ["metric", ...TRACK_FILTERS];
const SEARCH_KEYS = ["q", ...Object.keys(FILTERS)];

function filterBy(key) {
  const wanted = parameter(key);
  return (value) => wanted === null || value === wanted;
}

function chosenTracks() {
  const [machine, configuration, branch] = TRACK_FILTERS.map(filterBy);
  return site.tracks.filter(
    (track) => machine(track.machine) && configuration(track.configuration) && branch(track.branch),
  );
}

function seriesFilter() {
  const tracks = new Set(chosenTracks());
  const metric = filterBy("metric");
  return (series) => tracks.has(series.track) && metric(series.metric.name);
}

/** The items whose text has every word of the search, and none that starts with "-". A "*" parts words too. */
function searched(items, textOf, query = parameter("q") ?? "") {
  const words = query
    .toLowerCase()
    .split(/[\s*]+/)
    .filter(Boolean);
  if (!words.length) return items;
  return items.filter((item) => {
    const text = textOf(item).toLowerCase();
    return words.every((word) => (/^-./.test(word) ? !text.includes(word.slice(1)) : text.includes(word)));
  });
}

/** A menu that sets a key of the address. Each choice is a value, of which the first is the default, and its text. */
function menu(key, label, choices) {
  const chosen = parameter(key);
  const options = choices.map(([value, text]) => el("option", { selected: value === chosen && "" }, text));
  const onchange = (event) => change({ [key]: choices[event.target.selectedIndex][0], page: null });
  return el(chosen === null ? "select" : "select.set", { id: key, "aria-label": label, onchange }, options);
}

/** Null when there is nothing to choose between. */
function filterMenu(key) {
  const { label, choices } = FILTERS[key];
  const values = [...new Set([...choices(), ...parameters().getAll(key)])].sort();
  if (values.length < 2 && parameter(key) === null) return null;
  return menu(key, label, [[null, `Any ${label.toLowerCase()}`], ...values.map((value) => [value, value || "(none)"])]);
}

/** A search box and filters over what `results` gives. Typing redraws only that, and is one step of Back. */
function searchable(placeholder, keys, results) {
  const list = el("div.results", results());
  let typing = false;
  const search = el("input", {
    id: "search",
    type: "search",
    placeholder,
    "aria-label": placeholder,
    value: parameter("q"),
    autocomplete: "off",
    spellcheck: "false",
    onblur: () => (typing = false),
    oninput: () => {
      remember({ q: search.value || null, page: null }, typing);
      typing = true;
      refill(list, results());
    },
  });
  return [el("div.toolbar", { role: "search" }, search, keys.map(filterMenu)), list];
}

function nothingMatches(what) {
  const cleared = Object.fromEntries([...SEARCH_KEYS, "page"].map((key) => [key, null]));
  return emptyState(`No ${what} match`, link(here(cleared), "Clear the search and filters"), " to see them all.");
}

/** Draws the page of `items` that the address names, and links to its neighbours. */
function paged(items, size, noun, draw) {
  const pages = Math.ceil(items.length / size);
  const page = Math.max(1, Math.min(pages, parseInt(parameter("page")) || 1));
  const [first, last] = [(page - 1) * size, Math.min(page * size, items.length)];
  const range = pages > 1 ? `${(first + 1).toLocaleString("en")}–${last.toLocaleString("en")} of ` : "";
  const turn = (to) => to >= 1 && to <= pages && here({ page: to });
  return [
    draw(items.slice(first, last)),
    el(
      "div.pager",
      el("span.quiet", { role: "status" }, range + counted(items.length, noun)),
      pages > 1 && neighbours(turn(page - 1), "Previous", turn(page + 1), "Next"),
    ),
  ];
}

function neighbours(previous, previousText, next, nextText) {
  const button = (place, rel, text) =>
    el("a.button", place ? { href: addressOf(place), rel } : { "aria-disabled": "true" }, text);
  return el("div.buttons", button(previous, "prev", "‹ " + previousText), button(next, "next", nextText + " ›"));
}

/** A row's first cell: the link that the keyboard stops at, and what sets its series apart. */
function nameCell(series, place, ...remarks) {
  const detail = dotted(site.metrics.length > 1 && series.metric.name, trackText(series.track), ...remarks);
  return el("td.subject", link(place, { class: "name row-link" }, jointed(series.name)), el("div.detail", detail));
}
