CREATE TABLE calibrations (
  id INTEGER PRIMARY KEY,
  exam_id INTEGER NOT NULL REFERENCES exams,
  number INTEGER NOT NULL CHECK (number > 0),
  created_at INTEGER NOT NULL,
  model TEXT NOT NULL CHECK (model IN ('rasch', '1pl', '2pl', '3pl')),
  basis TEXT NOT NULL CHECK (basis IN ('prior', 'votes', 'logs', 'votes and logs', 'imported')),
  converged INTEGER NOT NULL CHECK (converged IN (0, 1)),
  items INTEGER NOT NULL,
  learners INTEGER NOT NULL,
  responses INTEGER NOT NULL,
  votes INTEGER NOT NULL,
  ability_mean REAL NOT NULL,
  ability_sd REAL NOT NULL CHECK (ability_sd > 0),
  scale_settled INTEGER NOT NULL CHECK (scale_settled IN (0, 1)),
  discrimination_log_sd REAL NOT NULL CHECK (discrimination_log_sd >= 0),
  voter_offset REAL,
  vote_worth REAL,
  evidence_revision INTEGER NOT NULL,
  domain_sd REAL CHECK (domain_sd >= 0),
  topic_sd REAL CHECK (topic_sd >= 0),
  sitting_gain REAL,
  sitting_sd REAL CHECK (sitting_sd >= 0),
  monthly_sd REAL CHECK (monthly_sd >= 0),
  UNIQUE (exam_id, number)
);

CREATE TABLE item_parameters (
  calibration_id INTEGER NOT NULL REFERENCES calibrations,
  item_id INTEGER NOT NULL REFERENCES items,
  a REAL NOT NULL,
  b REAL NOT NULL,
  c REAL NOT NULL CHECK (c >= 0 AND c < 1),
  a_se REAL NOT NULL CHECK (a_se >= 0),
  b_se REAL NOT NULL CHECK (b_se >= 0),
  intercept_se REAL NOT NULL CHECK (intercept_se >= 0),
  covariance REAL NOT NULL,
  p_correct REAL NOT NULL,
  p_low REAL NOT NULL,
  p_high REAL NOT NULL,
  responses INTEGER NOT NULL,
  votes INTEGER NOT NULL,
  anchor INTEGER NOT NULL CHECK (anchor IN (0, 1)),
  key TEXT NOT NULL,
  PRIMARY KEY (calibration_id, item_id)
) WITHOUT ROWID;

CREATE TRIGGER calibrations_are_immutable BEFORE UPDATE ON calibrations
BEGIN SELECT RAISE(ABORT, 'a calibration never changes'); END;

CREATE TRIGGER item_parameters_are_immutable BEFORE UPDATE ON item_parameters
BEGIN SELECT RAISE(ABORT, 'a calibration never changes'); END;
