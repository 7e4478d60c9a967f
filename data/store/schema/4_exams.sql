-- A new blueprint, with what becomes of the old domains. It waits until `starts_at`, and is then applied as one change.
CREATE TABLE exam_versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  exam_id INTEGER NOT NULL REFERENCES exams,
  name TEXT NOT NULL CHECK (name <> ''),
  starts_on TEXT NOT NULL,  -- The owner's date, as 2027-04-18.
  starts_at INTEGER NOT NULL,
  blueprint TEXT NOT NULL,  -- In the TOML of its file.
  moves TEXT NOT NULL,  -- A JSON array of [old domain, new domain]; the new one is '' for a domain that is dropped.
  applied_at INTEGER,
  change_id INTEGER REFERENCES changes,
  -- What the sessions up to `last_session`, which began before it, go on seeing: the blueprint, the number of
  -- questions, and a JSON array of [id, domain, status] for each question that it changed.
  last_session INTEGER,
  old_blueprint TEXT,
  old_size INTEGER,
  old_items TEXT
);

CREATE INDEX exam_versions_by_exam ON exam_versions (exam_id, applied_at, last_session, change_id);

-- A learner's page that was open when its exam was renamed still sends the former name.
CREATE TABLE former_exam_names (
  name TEXT PRIMARY KEY,
  exam_id INTEGER NOT NULL REFERENCES exams
) WITHOUT ROWID;

-- These ids are not given out again, so that work begun on a deleted exam cannot end up in a new one.
CREATE TABLE deleted_exams (id INTEGER PRIMARY KEY);
