// All that a page shows follows from the keys after its "#". A place is an object of such keys.
"use strict";

/** A key that is given several times has them all in `parameters().getAll`. A "+" stands for itself, as in "C++". */
function parameters() {
  return new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
}

function parameter(key) {
  return parameters().get(key);
}

/** The present place, with some keys changed. Null removes one. */
function here(changes) {
  const present = parameters();
  return { ...Object.fromEntries([...present.keys()].map((key) => [key, present.getAll(key)])), ...changes };
}

function addressOf(place) {
  const pairs = Object.entries(place).flatMap(([key, values]) => [values ?? []].flat().map((value) => [key, value]));
  return "#" + pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&");
}

/** Puts in the address what the page already shows. Back undoes it unless it `amends` the last change. */
function remember(changes, amends = false) {
  const address = addressOf(here(changes));
  if (address !== (location.hash || "#"))
    history[amends ? "replaceState" : "pushState"]({ scroll: scrollY }, "", address);
}

/** Changes the address, and draws the page again where it is. */
function change(changes) {
  remember(changes);
  dispatchEvent(new Event("hashchange"));
}

function placeOfSeries({ name, metric }) {
  return { benchmark: name, metric: metric.name };
}
