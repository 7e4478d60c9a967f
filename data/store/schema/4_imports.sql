-- One import of files, with what it reported. The rest of this script notes what it stored, so that it can be taken back.
CREATE TABLE imports (
  change_id INTEGER PRIMARY KEY REFERENCES changes,
  kind TEXT NOT NULL,
  files TEXT NOT NULL,  -- Their names, a line each.
  added INTEGER NOT NULL,
  updated INTEGER NOT NULL,
  unchanged INTEGER NOT NULL,
  skipped INTEGER NOT NULL,
  warnings INTEGER NOT NULL,
  calibration_before INTEGER,  -- The number of the one that was active.
  last_calibration INTEGER NOT NULL  -- The highest number once it was stored, or 0. Later ones may rest on it.
);

-- Its warnings and skipped rows.
CREATE TABLE import_notes (
  change_id INTEGER NOT NULL REFERENCES imports,
  position INTEGER NOT NULL,
  skipped INTEGER NOT NULL CHECK (skipped IN (0, 1)),
  file TEXT NOT NULL,
  line INTEGER NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (change_id, position)
) WITHOUT ROWID;

-- The learners that it added, who have no `old_group`, or moved to another group.
CREATE TABLE imported_learners (
  change_id INTEGER NOT NULL REFERENCES changes,
  learner_id INTEGER NOT NULL REFERENCES learners,
  old_group TEXT,
  new_group TEXT NOT NULL,
  PRIMARY KEY (learner_id, change_id)
) WITHOUT ROWID;

CREATE INDEX imported_learners_by_change ON imported_learners (change_id);

-- The real results that it corrected, as they were before, or added: then `passed` is NULL.
CREATE TABLE imported_outcomes (
  change_id INTEGER NOT NULL REFERENCES changes,
  outcome_id INTEGER NOT NULL REFERENCES outcomes ON DELETE CASCADE,
  passed INTEGER,
  taken_at INTEGER,
  prior_forecast REAL,
  self_reported INTEGER,
  PRIMARY KEY (outcome_id, change_id)
) WITHOUT ROWID;

-- The import that stored it, if one did.
ALTER TABLE forecast_runs ADD COLUMN change_id INTEGER;
