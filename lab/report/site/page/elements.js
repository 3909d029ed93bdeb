// The only code that makes elements. A string always becomes a text node, so nothing in the data can become markup.
"use strict";

/** Spells out the characters that would hide or reorder the text around them. */
function printable(text) {
  const spell = (character) => "\\u" + character.charCodeAt(0).toString(16).padStart(4, "0");
  return text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, spell);
}

/** Appends children, at any depth of arrays. A plain object holds attributes and listeners; false and null are left out. */
function fill(node, ...parts) {
  for (const part of parts.flat(Infinity)) {
    if (part instanceof Node) node.append(part);
    else if (typeof part === "string") node.append(printable(part));
    else if (part) setAttributes(node, part);
  }
  return node;
}

function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== null && value !== undefined) node.setAttribute(name, value);
  }
}

function refill(node, ...parts) {
  node.replaceChildren();
  return fill(node, parts);
}

function make(namespace, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(namespace, tag), { class: classes.join(" ") || null }, parts);
}

/** `selector` is a tag and its classes, such as "td.number.quiet". */
function el(selector, ...parts) {
  return make("http://www.w3.org/1999/xhtml", selector, parts);
}

function svg(selector, ...parts) {
  return make("http://www.w3.org/2000/svg", selector, parts);
}

/** A long name that wraps at its joints. */
function jointed(name) {
  return name.split(/(?<=[./,(:])(?=[^:\d])/).map((part, i) => [i > 0 && el("wbr"), part]);
}

/** A link to a page of the dashboard. */
function link(place, ...parts) {
  return el("a", { href: addressOf(place) }, parts);
}

/** A link out of the dashboard, or null unless the address is a web page's. */
function outsideLink(address, text) {
  return /^https?:\/\//i.test(address ?? "") ? el("a.outside", { href: address, rel: "noreferrer" }, text) : null;
}

/** The parts that are there, with dots between them. */
function dotted(...parts) {
  return parts.filter(Boolean).map((part, i) => [i > 0 && " · ", el("span.part", part)]);
}

/** Each heading is a selector and its text. */
function table(headings, rows) {
  const cells = headings.map(([selector, ...parts]) => el(selector, { scope: "col" }, parts));
  return el("table", el("thead", el("tr", cells)), el("tbody", rows));
}

/** Each fact is a name and its value. Those without a value are left out. */
function factList(selector, facts) {
  const known = facts.filter(([, value]) => value);
  return el(
    selector,
    known.map(([name, value]) => el("div", el("dt", name), el("dd", value))),
  );
}

function emptyState(title, ...advice) {
  return el("div.empty", el("h2", title), el("p", advice));
}

function commandBox(command) {
  const code = el("code", command);
  const button = el("button", "Copy");
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Press Ctrl-C"; // A page served over plain HTTP has no clipboard.
    }
  });
  return el("div.command", el("pre", code), button);
}
