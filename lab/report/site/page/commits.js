// The list of commits, and the page of one: its findings and its results.
"use strict";

function commitLink(commit) {
  return link({ commit: commit.hash }, el("code", shortHash(commit)));
}

function commitRow(commit, findings) {
  const machines = new Set(site.tracks.filter((track) => track.positions.has(commit)).map((track) => track.machine));
  return el(
    "tr",
    el(
      "td.subject",
      link({ commit: commit.hash }, { class: "row-link" }, commit.subject || shortHash(commit)),
      el("div.detail", dotted(el("code", shortHash(commit)), timeText(commit))),
    ),
    el("td.counts", kindCounts(findings)),
    el("td.number.quiet.wide", String(machines.size)),
  );
}

function commitList() {
  const commits = searched(commitsOf(chosenTracks()).reverse(), ({ hash, subject }) => `${hash}\n${subject}`);
  if (!commits.length) return nothingMatches("commits");
  return paged(commits, ROWS_ON_A_PAGE, "commit", (page) => {
    const found = new Map(page.map((commit) => [commit, []]));
    const wanted = seriesFilter();
    for (const finding of site.findings) if (wanted(finding.series)) found.get(finding.range.first)?.push(finding);
    const headings = [
      ["th", "Commit"],
      ["th.counts", "Findings"],
      ["th.number.wide", "Machines"],
    ];
    return el(
      "section.card",
      table(
        headings,
        page.map((commit) => commitRow(commit, found.get(commit))),
      ),
    );
  });
}

function commitsPage() {
  return {
    title: "Commits",
    body: [
      el("h1", counted(site.commits.length, "commit")),
      searchable("Search subjects and hashes", TRACK_FILTERS, commitList),
    ],
  };
}

function isOnBranch(commit, branch) {
  return site.tracks.some((track) => track.branch === branch && track.positions.has(commit));
}

/** Whether the commit is one of those that may have caused a finding, though its machine may not have run it. */
function mayHaveCaused(commit, { series, base, first }) {
  return base.order < commit.order && commit.order <= first.order && isOnBranch(commit, series.track.branch);
}

function resultRow(series, commit) {
  const [value, difference] = [el("td.number"), el("td.number.quiet")];
  whenVisible(value, series, ({ values, commits }) => {
    const at = commits.indexOf(commit);
    fill(value, at < 0 ? el("span.quiet", "not run") : quantity(values[at], series.metric.unit));
    fill(difference, at > 0 && changeText(changeOf(values[at - 1], values[at])));
  });
  return el(
    "tr",
    nameCell(series, { ...placeOfSeries(series), at: commit.hash }),
    sparkCell(series, () => commit),
    value,
    difference,
  );
}

function commitResults(commit) {
  const series = chosenSeries().filter(({ track }) => track.positions.has(commit));
  if (!series.length) return nothingMatches("results");
  const headings = [
    ["th", "Benchmark"],
    ["th.spark", "History"],
    ["th.number", "Value"],
    ["th.number.wide", "Change"],
  ];
  return paged(series, ROWS_ON_A_PAGE, "row", (page) =>
    el(
      "section.card",
      table(
        headings,
        page.map((one) => resultRow(one, commit)),
      ),
    ),
  );
}

function commitFindings(findings) {
  const chosen = chosenFindings(findings).sort(byUrgency);
  if (!chosen.length) return nothingMatches("findings");
  return paged(chosen, ROWS_ON_A_PAGE, "finding", (page) => el("section.card", findingsTable(page)));
}

function commitPage(hash) {
  const matches = findCommits(hash);
  if (matches.length > 1)
    return missingPage("one commit", hash, link({ view: "commits", q: hash }, `${matches.length} begin so`), ".");
  if (!matches.length)
    return missingPage(
      "commit",
      hash,
      "No run of it is recorded. ",
      outsideLink(commitAddress({ hash }), "Look in the repository"),
    );
  const [commit] = matches;
  const tracks = site.tracks.filter((track) => track.positions.has(commit));
  const line = site.commits.filter((other) => isOnBranch(other, tracks[0].branch));
  const [older, newer] = [-1, 1].map((offset) => line[line.indexOf(commit) + offset]);
  const findings = site.findings.filter((finding) => mayHaveCaused(commit, finding));
  const showsResults = parameter("show") === "results" || !findings.length;
  const tab = (show, current, text) => link(here({ show, page: null }), { "aria-current": current && "page" }, text);
  const neighbour = (other) => other && here({ commit: other.hash, page: null });
  const facts = dotted(
    el("code", commit.hash),
    timeText(commit),
    [...new Set(tracks.map((track) => track.branch))].join(", "),
    outsideLink(commitAddress(commit), "Commit"),
    older && outsideLink(diffAddress(older, commit), "Diff from the one before"),
  );

  return {
    title: `${shortHash(commit)} ${commit.subject}`,
    body: [
      el(
        "div.page-head",
        el("div", el("h1", commit.subject || shortHash(commit)), el("p.quiet", facts)),
        neighbours(neighbour(older), "Older", neighbour(newer), "Newer"),
      ),
      findings.length
        ? el(
            "nav.tabs",
            { "aria-label": "This commit" },
            tab(null, !showsResults, kindCounts(findings)),
            tab("results", showsResults, "All results"),
          )
        : el("p.notice", "No step was found at this commit."),
      showsResults
        ? searchable("Search benchmarks", SERIES_FILTERS, () => commitResults(commit))
        : searchable("Search benchmarks and notes", ["status", "kind", ...SERIES_FILTERS], () =>
            commitFindings(findings),
          ),
    ],
  };
}
