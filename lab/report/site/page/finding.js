// One finding: what changed, why it is believed, and how to see it again.
"use strict";

function trackFacts(track) {
  return [
    ["Machine", track.machine],
    ["Configuration", track.configuration],
    ["Branch", track.branch],
    ["System", [track.system, track.architecture].filter(Boolean).join(", ")],
    ["Processor", track.cpu],
    ["Compiler", [track.compiler, track.flags].filter(Boolean).join(" ")],
    ["Values", track.paired && "chained ratios of paired runs"],
  ];
}

function checkList(checks) {
  const item = ({ name, passed, words }) =>
    el(
      "li",
      el(
        passed ? "span.good" : "span.doubt",
        { role: "img", "aria-label": passed ? "passed" : "failed" },
        passed ? "✓" : "✗",
      ),
      el("div", el("strong", name), " ", words),
    );
  return el("ul.checks", checks.map(item));
}

function relatedNotice(id, words) {
  const other = site.findings.find((finding) => finding.id === id);
  return (
    other &&
    el(
      "p.notice",
      words,
      link({ finding: id }, `the ${other.kind} of ${changeText(other.change)}`),
      " at ",
      commitLink(other.first),
      ".",
    )
  );
}

function titledCard(title, ...parts) {
  return el("section.card.padded", el("h2", title), parts);
}

async function findingPage(id) {
  const finding = site.findings.find((other) => other.id === id);
  if (!finding)
    return missingPage("finding", id, "Its runs may have been excluded, or it may be newer than this dashboard.");
  const { series, base, first } = finding;
  const history = await loadHistory(series);
  const step = history.steps.get(id);
  const [before, after] = quantityPair(finding.before, finding.after, series.metric.unit);
  const peers = site.findings.filter((other) => other.range === finding.range).sort(byUrgency);
  const others = peers.filter((other) => other !== finding);
  const peer = (offset) =>
    peers[peers.indexOf(finding) + offset] && { finding: peers[peers.indexOf(finding) + offset].id };

  return {
    title: `${changeText(finding.change)} ${series.name}`,
    body: [
      el(
        "div.page-head",
        el(
          "div",
          el("h1.name", jointed(series.name)),
          el(
            "p.quiet",
            statusBadge(finding),
            " ",
            dotted(
              el(`strong.${toneOf(finding)}`, finding.kind),
              series.metric.name,
              trackText(series.track),
              link({ ...placeOfSeries(series), at: likeliestCommit(history, finding).hash }, "Whole history"),
              outsideLink(history.source, "Source"),
            ),
          ),
        ),
        others.length > 0 && neighbours(peer(-1), "Previous", peer(1), "Next"),
      ),
      finding.note && el("p.notice", el("q", finding.note)),
      relatedNotice(step.recovery, "Undone by "),
      relatedNotice(step.undoes, "It undoes "),
      step.shift &&
        el(
          "p.notice",
          `${step.shift.moved} of ${step.shift.measured} families of benchmarks moved here together. `,
          step.shift.evidence,
        ),
      factList("dl.card.figures", [
        ["Change", el(`span.${toneOf(finding)}`, changeText(finding.change))],
        ["Before", before],
        ["After", after],
        ["Noise of a point", step.noise === null ? "unavailable" : `±${digitsOf(100 * step.noise, 2)}%`],
        ["Edge", step.sharp ? "sharp" : "gradual"],
        ["Instructions", step.instructions && changeText(changeOf(step.instructions[0], step.instructions[1]))],
      ]),
      explorer([history], ["line-0"], finding),
      el(
        "div.columns",
        titledCard("Checks", checkList(step.checks)),
        titledCard(
          "Before and after",
          histogram(finding, history.values.slice(step.begin, step.index), history.values.slice(step.index, step.end)),
        ),
        titledCard(
          "Where and when",
          factList("dl.facts", [
            ["Last before", [commitLink(base), " ", base.subject]],
            ["First after", [commitLink(first), " ", first.subject]],
            ["Date", dotted(timeText(first), outsideLink(diffAddress(base, first), "Diff"))],
            ["Also seen in", step.echoes?.join(", ")],
            ...trackFacts(series.track),
          ]),
        ),
        titledCard(
          "Reproduce it",
          step.command && [commandBox(step.command), el("h2", "Find the commit"), commandBox(step.bisect)],
          el("h2", "Mark it"),
          commandBox(`lanelab triage confirmed ${id}`),
          el("p.detail", "Or as expected, noise or fixed. The mark shows here when the dashboard is next built."),
        ),
      ),
      others.length > 0 && [
        el("h2", "Also at this commit"),
        el(
          "section.card",
          findingsTable(others.slice(0, ROWS_IN_A_GROUP)),
          others.length > ROWS_IN_A_GROUP &&
            link(
              { commit: finding.range.first.hash },
              { class: "more row-link" },
              `All ${counted(peers.length, "finding")}`,
            ),
        ),
      ],
    ],
  };
}
