CREATE TABLE exams (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE CHECK (name <> ''),
  questions INTEGER CHECK (questions > 0),
  minutes REAL CHECK (minutes > 0),
  pass_mark_low REAL CHECK (pass_mark_low BETWEEN 0 AND 1),
  pass_mark_high REAL CHECK (pass_mark_high BETWEEN pass_mark_low AND 1),
  active_calibration INTEGER,
  -- Tells caches that the bank changed. Random, so that a change that was rolled back is never taken for a later one.
  bank_revision INTEGER NOT NULL DEFAULT (random()),
  -- Grows with each item, key, tally and response stored.
  evidence_revision INTEGER NOT NULL DEFAULT 0,
  FOREIGN KEY (id, active_calibration) REFERENCES calibrations (exam_id, number)
);

CREATE TABLE domain_weights (
  exam_id INTEGER NOT NULL REFERENCES exams,
  position INTEGER NOT NULL,
  domain TEXT NOT NULL,
  weight REAL NOT NULL CHECK (weight >= 0),
  PRIMARY KEY (exam_id, position),
  UNIQUE (exam_id, domain)
) WITHOUT ROWID;

CREATE TABLE items (
  id INTEGER PRIMARY KEY,
  exam_id INTEGER NOT NULL REFERENCES exams,
  name TEXT NOT NULL CHECK (name <> ''),
  text TEXT NOT NULL,
  key TEXT NOT NULL CHECK (key NOT GLOB '*[^A-Z]*'),
  domain TEXT NOT NULL,
  explanation TEXT NOT NULL,
  trap TEXT NOT NULL,
  source_url TEXT NOT NULL,
  difficulty_label TEXT NOT NULL CHECK (difficulty_label IN ('', 'easy', 'medium', 'hard')),
  variant_group TEXT NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('active', 'held', 'retired')),
  UNIQUE (exam_id, name)
);

CREATE TABLE options (
  item_id INTEGER NOT NULL REFERENCES items,
  label TEXT NOT NULL CHECK (label GLOB '[A-Z]'),
  text TEXT NOT NULL,
  explanation TEXT NOT NULL,
  PRIMARY KEY (item_id, label)
) WITHOUT ROWID;

CREATE TABLE topics (
  item_id INTEGER NOT NULL REFERENCES items,
  position INTEGER NOT NULL,
  topic TEXT NOT NULL,
  PRIMARY KEY (item_id, position)
) WITHOUT ROWID;
