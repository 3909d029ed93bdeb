// The shortcuts of every page. index.html lists them for the reader.
"use strict";

function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

function focusRow(offset) {
  const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".row-link")]);
  const at = rows.findIndex((row) => row === document.activeElement);
  const next = at < 0 ? rows.find((row) => row.getBoundingClientRect().top > 0) : rows[at + offset];
  next?.focus();
}

function focusSearch() {
  if (element("#search")) return element("#search").focus();
  location.hash = addressOf({ view: "benchmarks" });
  addEventListener("hashchange", () => setTimeout(() => element("#search")?.focus()), { once: true });
}

const SHORTCUTS = {
  f: () => element("#tab-findings").click(),
  b: () => element("#tab-benchmarks").click(),
  c: () => element("#tab-commits").click(),
  "/": focusSearch,
  j: () => focusRow(1),
  k: () => focusRow(-1),
  "[": () => element("a[rel=prev]")?.click(),
  "]": () => element("a[rel=next]")?.click(),
  p: () => element("#plot")?.focus(),
  "?": () => document.querySelector("dialog").showModal(),
};

function onKey(event) {
  // AltGr, which types brackets on many keyboards, may be reported as Ctrl and Alt together.
  if (event.metaKey || event.ctrlKey !== event.altKey || element("dialog[open]")) return;
  const typing = event.target.matches("input, select");
  const leavesSearch = event.target.id === "search" && ["Enter", "ArrowDown"].includes(event.key);
  const action = leavesSearch ? () => focusRow(1) : !typing && SHORTCUTS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function listenToKeys() {
  document.addEventListener("keydown", onKey);
  element("#help").onclick = SHORTCUTS["?"];
  element("#close-help").onclick = () => document.querySelector("dialog").close();
}
