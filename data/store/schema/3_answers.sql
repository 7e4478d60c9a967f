-- Questions that are answered in parts, part marks, and the models of whole answers.
ALTER TABLE items ADD COLUMN kind TEXT NOT NULL DEFAULT 'choice';
ALTER TABLE items ADD COLUMN part_marks INTEGER CHECK (part_marks IN (0, 1));
ALTER TABLE items ADD COLUMN bare_max_score INTEGER NOT NULL DEFAULT 1 CHECK (bare_max_score > 0);
ALTER TABLE items ADD COLUMN points REAL CHECK (points > 0);
ALTER TABLE exams ADD COLUMN part_marks INTEGER NOT NULL DEFAULT 0 CHECK (part_marks IN (0, 1));

CREATE TABLE parts (
  item_id INTEGER NOT NULL REFERENCES items,
  position INTEGER NOT NULL CHECK (position > 0),
  kind TEXT NOT NULL,
  prompt TEXT NOT NULL,
  prompt_format TEXT NOT NULL CHECK (prompt_format IN ('plain', 'markdown')),
  match_case INTEGER NOT NULL CHECK (match_case IN (0, 1)),
  PRIMARY KEY (item_id, position)
) WITHOUT ROWID;

CREATE TABLE part_choices (
  item_id INTEGER NOT NULL,
  part INTEGER NOT NULL,
  label TEXT NOT NULL CHECK (label GLOB '[A-Z]'),
  text TEXT NOT NULL,
  text_format TEXT NOT NULL CHECK (text_format IN ('plain', 'markdown')),
  PRIMARY KEY (item_id, part, label),
  FOREIGN KEY (item_id, part) REFERENCES parts
) WITHOUT ROWID;

CREATE TABLE accepted_answers (
  item_id INTEGER NOT NULL,
  part INTEGER NOT NULL,
  position INTEGER NOT NULL CHECK (position > 0),
  answer TEXT NOT NULL,
  tolerance REAL NOT NULL CHECK (tolerance >= 0),
  wildcard INTEGER NOT NULL CHECK (wildcard IN (0, 1)),
  score INTEGER NOT NULL CHECK (score > 0),
  by_owner INTEGER NOT NULL CHECK (by_owner IN (0, 1)),
  PRIMARY KEY (item_id, part, position),
  FOREIGN KEY (item_id, part) REFERENCES parts
) WITHOUT ROWID;

-- A score between nothing and full marks, as marked at the time; `correct` is then 0.
ALTER TABLE responses ADD COLUMN part_score INTEGER;
ALTER TABLE session_items ADD COLUMN part_score INTEGER;
ALTER TABLE sessions ADD COLUMN all_kinds INTEGER NOT NULL DEFAULT 0 CHECK (all_kinds IN (0, 1));

-- The two lists are JSON arrays.
ALTER TABLE item_parameters ADD COLUMN step_model TEXT NOT NULL DEFAULT '';
ALTER TABLE item_parameters ADD COLUMN steps TEXT NOT NULL DEFAULT '[]';
ALTER TABLE item_parameters ADD COLUMN wrong_answers TEXT NOT NULL DEFAULT '[]';
ALTER TABLE item_parameters ADD COLUMN options_fingerprint INTEGER NOT NULL DEFAULT 0;

-- In `marks`, the outcomes from 2 are the part marks from 1.
DROP VIEW response_log;
CREATE VIEW response_log AS
SELECT exams.name AS exam, learners.name AS learner, responses.position, items.name AS item, responses.answer,
       coalesce(marks.outcome = 1, responses.correct) AS correct,
       responses.seconds, strftime('%Y-%m-%dT%H:%M:%SZ', responses.answered_at, 'unixepoch') AS answered_at,
       's' || responses.session_id AS session,
       CASE WHEN marks.outcome IS NULL THEN responses.part_score
            WHEN marks.outcome > 1 THEN marks.outcome - 1 END AS part_score
FROM responses
JOIN learners ON learners.id = responses.learner_id
JOIN items ON items.id = responses.item_id
JOIN exams ON exams.id = learners.exam_id
LEFT JOIN marks ON marks.item_id = responses.item_id AND marks.answer = responses.answer;
