// The first page: findings by commit range, the open ones first. Other pages use its table.
"use strict";

const GROUPS_ON_A_PAGE = 20;
const ROWS_IN_A_GROUP = 6;

function toneOf({ kind, status }) {
  return ["noise", "machine"].includes(status)
    ? "quiet"
    : { regression: "bad", improvement: "good", change: "doubt" }[kind];
}

function statusBadge(finding) {
  return el(finding.open ? "span.badge.bad" : "span.badge", finding.status);
}

/** Open ones first, and then by how many times larger or smaller. */
function byUrgency(a, b) {
  const size = ({ change }) => (change > -1 ? Math.abs(Math.log1p(change)) : Infinity);
  return b.open - a.open || size(b) - size(a) || 0;
}

function findingCell({ series, id, note, base, first }) {
  const { positions } = series.track;
  const doubt = positions.get(first) - positions.get(base);
  return nameCell(series, { finding: id }, doubt > 2 && `somewhere in ${doubt} commits`, note && el("q", note));
}

/** `firstCell` says what a row is of: its benchmark, unless the page is about just one. */
function findingsTable(findings, heading = "Benchmark", firstCell = findingCell) {
  const rows = findings.map((finding) =>
    el(
      "tr",
      firstCell(finding),
      sparkCell(finding.series, (history) => likeliestCommit(history, finding), toneOf(finding)),
      el("td.number.pair", quantityPair(finding.before, finding.after, finding.series.metric.unit).join(" → ")),
      el("td.number", el(`strong.${toneOf(finding)}`, changeText(finding.change)), el("div.detail", finding.kind)),
      el(finding.status === "new" ? "td.status.wide" : "td.status", statusBadge(finding)),
    ),
  );
  return table(
    [
      ["th", heading],
      ["th.spark", "History"],
      ["th.number.pair.wide", "Before → after"],
      ["th.number", "Change"],
      ["th.status.wide", "Status"],
    ],
    rows,
  );
}

/** Such as "3 regressions · 1 improvement". */
function kindCounts(findings) {
  const counts = [...tally(findings.map((finding) => finding.kind))].sort().reverse();
  return dotted(...counts.map(([kind, count]) => el(`span.${toneOf({ kind, status: null })}`, counted(count, kind))));
}

function rangeText({ base, first }) {
  return [commitLink(base), " → ", commitLink(first)];
}

function groupByRange(findings) {
  const groups = new Map(findings.map(({ range }) => [range, []]));
  for (const finding of findings) groups.get(finding.range).push(finding);
  return [...groups.values()];
}

function groupCard(findings) {
  const { base, first } = findings[0].range;
  const shown = findings.sort(byUrgency).slice(0, findings.length > ROWS_IN_A_GROUP + 1 ? ROWS_IN_A_GROUP : undefined);
  const title = link({ commit: first.hash }, first.subject || shortHash(first));
  const suspects = site.commits
    .slice(base.order + 1, first.order + 1)
    .filter((commit) => isOnBranch(commit, findings[0].series.track.branch));
  const facts = dotted(
    rangeText({ base, first }),
    suspects.length > 1 && `the last of ${suspects.length} recorded commits`,
    dayText(first),
    outsideLink(diffAddress(base, first), "Diff"),
  );
  return el(
    "section.card.group",
    el("div.card-head", el("div", el("h3", title), el("div.detail", facts)), el("div.counts", kindCounts(findings))),
    findingsTable(shown),
    shown.length < findings.length &&
      link(
        here({ commit: first.hash, page: null }),
        { class: "more row-link" },
        `${(findings.length - shown.length).toLocaleString("en")} more at this commit`,
      ),
  );
}

function chosenFindings(findings) {
  const [series, kind, status] = [seriesFilter(), filterBy("kind"), filterBy("status")];
  const filtered = findings.filter(
    (finding) =>
      series(finding.series) && kind(finding.kind) && (status(finding.status) || (finding.open && status("open"))),
  );
  return searched(
    filtered,
    ({ series, id, note, range: { first } }) => `${series.name}\n${id}\n${note ?? ""}\n${first.hash}\n${first.subject}`,
  );
}

function findingGroups() {
  const chosen = chosenFindings(site.findings);
  const groups = [true, false].flatMap((open) => groupByRange(chosen.filter((finding) => finding.open === open)));
  if (!groups.length) return nothingMatches("findings");
  const section = (title, members) => members.length > 0 && [el("h2", title), members.map(groupCard)];
  return paged(groups, GROUPS_ON_A_PAGE, "commit range", (page) => [
    section(
      "Open regressions",
      page.filter(([finding]) => finding.open),
    ),
    section(
      "Improvements, and what is closed",
      page.filter(([finding]) => !finding.open),
    ),
  ]);
}

function findingsPage() {
  const open = site.findings.filter((finding) => finding.open).length;
  const latest = site.commits.at(-1);
  const scope = dotted(
    counted(site.benchmarkCount, "benchmark"),
    counted(new Set(site.tracks.map((track) => track.machine)).size, "machine"),
    counted(site.commits.length, "commit"),
    ["latest ", commitLink(latest), " of ", dayText(latest)],
  );
  return {
    title: "Findings",
    body: [
      el("h1", open ? counted(open, "open regression") : "No open regressions"),
      el("p.quiet", scope),
      site.warnings.map((warning) => el("p.warning", warning)),
      site.findings.length
        ? searchable("Search benchmarks, commits and notes", ["status", "kind", ...SERIES_FILTERS], findingGroups)
        : [
            el(
              "p.notice",
              "No step has been found so far. One shows here once a few commits on each side of it are recorded.",
            ),
            benchmarkList(),
          ],
    ],
  };
}
