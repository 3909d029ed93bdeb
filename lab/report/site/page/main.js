// Picks the page that the address names, and draws it.
"use strict";

/** `key` in the address names one of the list's things. A page is an object with a title and a body. */
const SECTIONS = [
  { view: "findings", label: "Findings", list: findingsPage, key: "finding", page: findingPage },
  { view: "benchmarks", label: "Benchmarks", list: benchmarksPage, key: "benchmark", page: benchmarkPage },
  { view: "commits", label: "Commits", list: commitsPage, key: "commit", page: commitPage },
];

function missingPage(what, name, ...advice) {
  return { title: "Not found", body: emptyState(["There is no ", what, " ", el("code", name), " here"], advice) };
}

async function pageOf(section) {
  try {
    return await (parameter(section.key) === null ? section.list() : section.page(parameter(section.key)));
  } catch (error) {
    const reload = el("button", { onclick: () => location.reload() }, "Reload");
    return { title: "Trouble", body: emptyState("This page cannot be shown", error.message, " ", reload) };
  }
}

/** The choice of machines goes along from one list to another. */
function header(current) {
  const kept = Object.fromEntries(TRACK_FILTERS.map((key) => [key, parameter(key)]));
  const open = site.findings.filter((finding) => finding.open).length;
  const tab = ({ view, label }) =>
    link(
      { view, ...kept },
      { id: `tab-${view}`, "aria-current": view === current.view && "page" },
      label,
      view === "findings" && open > 0 && el("span.badge.bad", { title: "Open regressions" }, open.toLocaleString("en")),
    );
  return [
    link({}, { class: "title" }, site.title),
    el("nav.tabs", { "aria-label": "Sections" }, SECTIONS.map(tab)),
    outsideLink(site.repository, "Repository"),
  ];
}

let latestDrawing = 0;

async function draw() {
  const drawing = ++latestDrawing;
  const scroll = history.state?.scroll ?? 0;
  const section =
    SECTIONS.find(({ key }) => parameter(key) !== null) ??
    SECTIONS.find(({ view }) => view === parameter("view")) ??
    SECTIONS[0];
  const main = document.querySelector("main");
  main.setAttribute("aria-busy", "true");
  const { title, body } = await pageOf(section);
  if (drawing !== latestDrawing) return;

  const focused = document.activeElement.id;
  document.title = printable(`${title} · ${site.title}`);
  refill(document.querySelector("header"), header(section));
  refill(main, body).setAttribute("aria-busy", "false");
  (document.getElementById(focused) ?? main).focus({ preventScroll: true });
  scrollTo(0, scroll);
}

/** Back returns to where the reader was. The browser would try that before the page is drawn. */
function keepScroll() {
  let timer = 0;
  const save = () => history.replaceState({ scroll: scrollY }, "");
  history.scrollRestoration = "manual";
  addEventListener("click", save, { capture: true });
  addEventListener("hashchange", () => clearTimeout(timer));
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(save, 200);
  });
}

/** What the catalogue's script calls. */
function receiveCatalogue(catalogue) {
  readCatalogue(catalogue);
  listenToKeys();
  keepScroll();
  addEventListener("hashchange", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  draw();
}
