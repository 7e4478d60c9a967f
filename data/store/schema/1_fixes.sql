CREATE TABLE key_changes (
  id INTEGER PRIMARY KEY,
  item_id INTEGER NOT NULL REFERENCES items,
  old_key TEXT NOT NULL CHECK (old_key NOT GLOB '*[^A-Z]*'),
  new_key TEXT NOT NULL CHECK (new_key NOT GLOB '*[^A-Z]*' AND new_key NOT IN ('', old_key)),
  changed_at INTEGER NOT NULL,
  undone_at INTEGER
);

CREATE INDEX key_changes_by_item ON key_changes (item_id);

-- A dismissal is a verdict on the question under one key, and does not apply under another.
CREATE TABLE dismissed_flags (
  item_id INTEGER NOT NULL REFERENCES items,
  flag TEXT NOT NULL CHECK (flag <> ''),
  key TEXT NOT NULL CHECK (key NOT GLOB '*[^A-Z]*'),
  dismissed_at INTEGER NOT NULL,
  PRIMARY KEY (item_id, flag, key)
) WITHOUT ROWID;

-- Like a dismissal, a report is about the question under the key that the learner saw.
CREATE TABLE item_reports (
  item_id INTEGER NOT NULL REFERENCES items,
  learner_id INTEGER NOT NULL REFERENCES learners,
  key TEXT NOT NULL CHECK (key NOT GLOB '*[^A-Z]*'),
  comment TEXT NOT NULL,
  reported_at INTEGER NOT NULL,
  PRIMARY KEY (item_id, learner_id)
) WITHOUT ROWID;

CREATE INDEX item_reports_by_learner ON item_reports (learner_id);
