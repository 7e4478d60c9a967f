CREATE TABLE sessions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Never used again, even once its learner is forgotten.
  learner_id INTEGER NOT NULL REFERENCES learners,
  request_key TEXT,
  calibration INTEGER NOT NULL,
  mode TEXT NOT NULL CHECK (mode IN ('adaptive', 'mock', 'practice')),
  selection_rule TEXT NOT NULL,  -- Unchecked, so that a new rule needs no new format.
  min_length INTEGER NOT NULL CHECK (min_length > 0),
  max_length INTEGER NOT NULL CHECK (max_length >= min_length),
  target_precision REAL CHECK (target_precision > 0),
  target_confidence REAL CHECK (target_confidence BETWEEN 0.5 AND 1),
  minutes REAL CHECK (minutes > 0),
  max_exposure REAL CHECK (max_exposure > 0 AND max_exposure <= 1),
  pilots INTEGER NOT NULL CHECK (pilots >= 0),
  shuffle_options INTEGER NOT NULL CHECK (shuffle_options IN (0, 1)),
  domain TEXT NOT NULL,
  topic TEXT NOT NULL,
  seed INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  current_position INTEGER NOT NULL DEFAULT 1 CHECK (current_position > 0),  -- The question that a mock is open at.
  finished_at INTEGER,
  stop_reason TEXT CHECK (stop_reason IN ('length', 'precision', 'decision', 'time', 'pool_exhausted')),
  CHECK ((finished_at IS NULL) = (stop_reason IS NULL)),
  UNIQUE (learner_id, request_key)
);

CREATE TABLE session_items (
  session_id INTEGER NOT NULL REFERENCES sessions,
  position INTEGER NOT NULL CHECK (position > 0),
  item_id INTEGER NOT NULL REFERENCES items,
  pilot INTEGER NOT NULL CHECK (pilot IN (0, 1)),
  option_order TEXT NOT NULL,
  flagged INTEGER NOT NULL DEFAULT 0 CHECK (flagged IN (0, 1)),
  correct INTEGER CHECK (correct IN (0, 1)),
  answer TEXT NOT NULL DEFAULT '',
  seconds REAL CHECK (seconds >= 0),
  answered_at INTEGER,
  PRIMARY KEY (session_id, position)
) WITHOUT ROWID;

-- How many recent exams and mocks there were, and how many showed each item. Both are halved from time to time.
CREATE TABLE exam_exposure (
  exam_id INTEGER PRIMARY KEY REFERENCES exams,
  sessions REAL NOT NULL
);

CREATE TABLE item_exposure (
  item_id INTEGER PRIMARY KEY REFERENCES items,
  sessions REAL NOT NULL
);

CREATE VIEW session_log AS
SELECT 's' || sessions.id AS session, exams.name AS exam, learners.name AS learner, mode, calibration,
       strftime('%Y-%m-%dT%H:%M:%SZ', started_at, 'unixepoch') AS started_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', finished_at, 'unixepoch') AS finished_at, stop_reason,
       (SELECT count(correct) FROM session_items WHERE session_id = sessions.id) AS answered
FROM sessions
JOIN learners ON learners.id = sessions.learner_id
JOIN exams ON exams.id = learners.exam_id;
