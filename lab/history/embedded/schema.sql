-- Version 1. Once released it changes only by a new version, and history.c then brings old databases up to it.
-- `recorded`, `arrived` and `changed` are microseconds since 1970, and `date` is seconds.

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL,
    commit_hash TEXT NOT NULL,
    baseline TEXT NOT NULL, -- empty unless its points are ratios
    machine TEXT NOT NULL,
    configuration TEXT NOT NULL,
    branch TEXT NOT NULL,
    cpu TEXT,
    isa TEXT,
    compiler TEXT,
    flags TEXT,
    environment TEXT, -- only a digest, as are `options` and `host`
    options TEXT, -- of `record --range`
    system TEXT,
    architecture TEXT,
    host TEXT,
    recorded INTEGER NOT NULL,
    size INTEGER NOT NULL, -- its number of points
    UNIQUE (commit_hash, baseline, digest)
) STRICT;

CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    metric TEXT NOT NULL,
    unit TEXT NOT NULL,
    family TEXT NOT NULL,
    better TEXT NOT NULL,
    UNIQUE (name, metric, unit, family, better)
) STRICT;

-- By run first, so that recording only appends.
CREATE TABLE points (
    run INTEGER NOT NULL REFERENCES runs,
    series INTEGER NOT NULL REFERENCES series,
    value REAL NOT NULL,
    base REAL,
    ratio REAL,
    mean REAL,
    deviation REAL,
    count REAL,
    noise REAL,
    PRIMARY KEY (run, series)
) STRICT, WITHOUT ROWID;

-- The commits whose ancestry this database has had from a whole repository. It is not exported.
CREATE TABLE placed (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- An export has the rows of the next four as they are, so their keys mean the same in every database.

CREATE TABLE commits (hash TEXT PRIMARY KEY, subject TEXT, date INTEGER, arrived INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- Of the recorded commits, and of those between them.
CREATE TABLE parents (hash TEXT, parent TEXT, PRIMARY KEY (hash, parent)) STRICT, WITHOUT ROWID;

CREATE TABLE exclusions (run TEXT PRIMARY KEY, excluded INTEGER NOT NULL, changed INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE project (key TEXT PRIMARY KEY, value TEXT NOT NULL, changed INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- The watcher's tables, which it exports itself.

-- A row is never deleted. history/watch/ledger.h says what the columns mean.
CREATE TABLE findings (
    id TEXT PRIMARY KEY,
    machine TEXT NOT NULL,
    configuration TEXT NOT NULL,
    branch TEXT NOT NULL,
    paired INTEGER NOT NULL,
    name TEXT NOT NULL,
    metric TEXT NOT NULL,
    revision INTEGER NOT NULL,
    base TEXT NOT NULL,
    likeliest TEXT NOT NULL,
    first TEXT NOT NULL,
    date INTEGER NOT NULL,
    span INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    before REAL NOT NULL,
    after REAL NOT NULL,
    noise REAL NOT NULL,
    marked INTEGER NOT NULL,
    mark TEXT NOT NULL,
    note TEXT NOT NULL
) STRICT, WITHOUT ROWID;
