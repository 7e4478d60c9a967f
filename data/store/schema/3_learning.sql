-- What a calibration has learned about how learners learn and remember. docs/methods/readiness.md has the names.
CREATE TABLE learner_rates (
  calibration_id INTEGER NOT NULL REFERENCES calibrations,
  name TEXT NOT NULL,
  value REAL NOT NULL,
  PRIMARY KEY (calibration_id, name)
) WITHOUT ROWID;

CREATE TRIGGER learner_rates_are_immutable BEFORE UPDATE ON learner_rates
BEGIN SELECT RAISE(ABORT, 'a calibration never changes'); END;

-- How much harder than the bank the real exam is, in population SDs, and the results on it that say so.
ALTER TABLE calibrations ADD COLUMN real_results INTEGER NOT NULL DEFAULT 0;
ALTER TABLE calibrations ADD COLUMN exam_gap REAL NOT NULL DEFAULT 0;
ALTER TABLE calibrations ADD COLUMN exam_gap_se REAL NOT NULL DEFAULT 0;

-- When a result arrived, and how many responses its learner had by then. They stand in where times are missing.
ALTER TABLE outcomes ADD COLUMN imported_at INTEGER;
ALTER TABLE outcomes ADD COLUMN responses_before INTEGER;

-- The share of each domain that is kept from a learner's practice; NULL for the default.
ALTER TABLE exams ADD COLUMN kept_back REAL CHECK (kept_back >= 0 AND kept_back < 1);

-- A mock's question is used up once it has been shown, or once the mock's review has been opened.
ALTER TABLE session_items ADD COLUMN shown INTEGER NOT NULL DEFAULT 1 CHECK (shown IN (0, 1));
ALTER TABLE sessions ADD COLUMN reviewed_at INTEGER;
