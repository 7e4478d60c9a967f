CREATE TABLE votes (
  item_id INTEGER NOT NULL REFERENCES items,
  source TEXT NOT NULL COLLATE NOCASE,
  answer TEXT NOT NULL CHECK (answer NOT GLOB '*[^A-Z]*'),
  votes INTEGER NOT NULL CHECK (votes >= 0),
  PRIMARY KEY (item_id, source, answer)
) WITHOUT ROWID;

CREATE TABLE learners (
  id INTEGER PRIMARY KEY,
  exam_id INTEGER NOT NULL REFERENCES exams,
  name TEXT NOT NULL CHECK (name <> ''),
  group_name TEXT NOT NULL DEFAULT '',
  UNIQUE (exam_id, name)
);

-- Clustered by learner, the order in which calibration and readiness read it, and with no other index to maintain.
CREATE TABLE responses (
  learner_id INTEGER NOT NULL REFERENCES learners,
  position INTEGER NOT NULL,
  item_id INTEGER NOT NULL REFERENCES items,
  correct INTEGER NOT NULL CHECK (correct IN (0, 1)),
  answer TEXT CHECK (answer <> ''),
  seconds REAL CHECK (seconds >= 0),
  answered_at INTEGER,
  session_id INTEGER,
  PRIMARY KEY (learner_id, position)
) WITHOUT ROWID;

CREATE VIEW response_log AS
SELECT exams.name AS exam, learners.name AS learner, responses.position, items.name AS item, responses.answer,
       CASE WHEN responses.answer IS NULL OR items.key = '' THEN responses.correct
            ELSE responses.answer = items.key END AS correct,
       responses.seconds, strftime('%Y-%m-%dT%H:%M:%SZ', responses.answered_at, 'unixepoch') AS answered_at,
       's' || responses.session_id AS session
FROM responses
JOIN learners ON learners.id = responses.learner_id
JOIN items ON items.id = responses.item_id
JOIN exams ON exams.id = learners.exam_id;
