// The catalogue, and the chunks of points that are loaded as they are needed. ../catalogue.c writes them.
// They are scripts, since a page opened from a file may not fetch.
"use strict";

const site = {
  title: "",
  repository: null,
  commitAddress: null,
  diffAddress: null,
  warnings: [],
  commits: [], // oldest first; each has its `order` here
  tracks: [],
  metrics: [],
  series: [], // by name
  findings: [], // newest first
  benchmarkCount: 0,
  varies: new Set(), // the keys in which tracks differ
};

function readCatalogue(catalogue) {
  const { title, repository, commitAddress, diffAddress, warnings, metrics, chunks } = catalogue;
  Object.assign(site, { title, repository, commitAddress, diffAddress, warnings, metrics });
  const commits = catalogue.commits.map(([hash, subject, date]) => ({ hash, subject: subject ?? "", date, order: 0 }));
  site.tracks = catalogue.tracks.map((track) => {
    const own = track.commits.map((index) => commits[index]);
    const key = [track.machine, track.configuration, track.branch, ...(track.paired ? ["paired"] : [])].join(",");
    return { ...track, key, commits: own, positions: new Map(own.map((commit, position) => [commit, position])) };
  });
  site.commits = commitsOf(site.tracks);
  site.commits.forEach((commit, order) => (commit.order = order));
  for (const key of ["machine", "configuration", "branch"])
    if (site.tracks.some((track) => track[key] !== site.tracks[0][key])) site.varies.add(key);

  for (const chunk of chunks) {
    chunk.series.forEach(([name, track, metric, previous, latest], slot) => {
      if (name !== site.series.at(-1)?.name) site.benchmarkCount++;
      site.series.push({
        name,
        track: site.tracks[track],
        metric: metrics[metric],
        previous,
        latest,
        file: chunk.file,
        slot,
        findings: [],
      });
    });
  }
  readFindings(catalogue.groups, commits);
}

/** A finding's `range` is what it shares with others of its group, and lies within its own `base` and `first`. */
function readFindings(rowsOfGroups, commits) {
  const groups = rowsOfGroups.map(([kind, from, to, rows]) => ({
    range: { base: commits[from], first: commits[to] },
    findings: rows.map(([id, series, status, open, base, first, before, after, note]) => ({
      id,
      series: site.series[series],
      kind,
      status,
      open: open === 1,
      range: null,
      base: commits[base],
      first: commits[first],
      before,
      after,
      change: changeOf(before, after),
      note,
    })),
  }));
  shareRanges(groups);
  groups.sort((a, b) => b.range.first.order - a.range.first.order);
  site.findings = groups.flatMap(({ range, findings }) => findings.map((finding) => Object.assign(finding, { range })));
  for (const finding of site.findings) finding.series.findings.push(finding);
}

/** Equal ranges become one object. A machine that runs seldom has wide ranges: where a benchmark moved the same way
 * on another within such a range, it takes the narrower one. */
function shareRanges(groups) {
  const width = ({ range }) => range.first.order - range.base.order;
  const keyOf = ({ series, kind }) => `${kind} ${series.track.branch} ${series.name}`;
  const [ranges, seen] = [new Map(), new Map()];
  for (const group of groups.sort((a, b) => width(a) - width(b))) {
    const { base, first } = group.range;
    const [largest] = group.findings;
    const within = ({ track, range }) =>
      track !== largest.series.track && range.base.order >= base.order && range.first.order <= first.order;
    const key = `${base.order} ${first.order}`;
    if (!ranges.has(key)) ranges.set(key, group.range);
    group.range = seen.get(keyOf(largest))?.find(within)?.range ?? ranges.get(key);
    const sighting = { track: largest.series.track, range: group.range };
    for (const name of group.findings.map(keyOf)) (seen.get(name) ?? seen.set(name, []).get(name)).push(sighting);
  }
}

const chunkLoads = new Map();
const chunkContents = new WeakMap();

/** What a chunk's script calls. */
function receiveChunk(content) {
  chunkContents.set(document.currentScript, content);
}

function loadChunk(file) {
  if (!chunkLoads.has(file)) {
    const script = el("script", { src: file });
    const load = new Promise((resolve, reject) => {
      script.onload = script.onerror = () => {
        script.remove();
        if (chunkContents.has(script)) return resolve(chunkContents.get(script));
        chunkLoads.delete(file);
        reject(new Error(`${file} did not load. The dashboard may have been rebuilt since this page was opened.`));
      };
    });
    chunkLoads.set(file, load);
    document.head.append(script);
  }
  return chunkLoads.get(file);
}

/** The reverse of `pack` in ../packing.c. The numbers may pass 32 bits, so it multiplies where C shifts. */
function unpack(text) {
  const numbers = [];
  for (let at = 0, last = 0; at < text.length; ) {
    let folded = 0;
    for (let weight = 1, digit = 32; digit >= 32; weight *= 32) {
      digit = text.charCodeAt(at++) - 63;
      folded += (digit % 32) * weight;
    }
    numbers.push((last += folded % 2 ? -(folded + 1) / 2 : folded / 2));
  }
  return numbers;
}

/** A series' values, the commit of each, and by id what more is known of its findings. */
async function loadHistory(series) {
  const { exponent, values, runs, source, steps } = (await loadChunk(series.file))[series.slot];
  const bounds = unpack(runs);
  const stretches = [];
  for (let i = 0; i < bounds.length; i += 2) stretches.push(series.track.commits.slice(bounds[i], bounds[i + 1]));
  return {
    series,
    source,
    values: unpack(values).map((whole) => (exponent < 0 ? whole / 10 ** -exponent : whole * 10 ** exponent)),
    commits: stretches.flat(),
    steps: new Map(steps.map((step) => [step.id, step])),
  };
}

/** Where the step most likely is. `finding.first` is the latest that it can be. */
function likeliestCommit(history, finding) {
  return history.commits[history.steps.get(finding.id).index];
}

/** The commits of several tracks in one line, oldest first. Each track keeps its order; dates settle the rest. */
function commitsOf(tracks) {
  const queues = tracks.map((track) => [...track.commits].reverse());
  const holders = tally(queues.flat());
  const merged = new Set();
  for (;;) {
    for (const queue of queues) while (merged.has(queue.at(-1))) queue.pop();
    const heads = tally(queues.map((queue) => queue.at(-1)).filter(Boolean));
    if (!heads.size) return [...merged];
    const ready = [...heads.keys()].filter((commit) => heads.get(commit) === holders.get(commit));
    merged.add((ready.length ? ready : [...heads.keys()]).reduce((a, b) => (b.date < a.date ? b : a)));
  }
}

function tally(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The commits that `hash` is or begins. */
function findCommits(hash) {
  const exact = site.commits.find((commit) => commit.hash === hash);
  return exact ? [exact] : site.commits.filter((commit) => hash && commit.hash.startsWith(hash.toLowerCase()));
}

function commitAddress(commit) {
  return site.commitAddress?.replace("~commit~", encodeURIComponent(commit.hash));
}

function diffAddress(base, first) {
  return site.diffAddress
    ?.replace("~base~", encodeURIComponent(base.hash))
    .replace("~commit~", encodeURIComponent(first.hash));
}
