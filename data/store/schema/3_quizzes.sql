-- A learner's own marks on a question, which nobody else is shown.
CREATE TABLE notes (
  learner_id INTEGER NOT NULL REFERENCES learners,
  item_id INTEGER NOT NULL REFERENCES items,
  bookmarked INTEGER NOT NULL CHECK (bookmarked IN (0, 1)),
  note TEXT NOT NULL,
  PRIMARY KEY (learner_id, item_id)
) WITHOUT ROWID;

-- What practice is limited to. The lists are JSON arrays, and `items` holds positions in the bank.
ALTER TABLE sessions ADD COLUMN only TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD COLUMN domains TEXT NOT NULL DEFAULT '[]';
ALTER TABLE sessions ADD COLUMN topics TEXT NOT NULL DEFAULT '[]';
ALTER TABLE sessions ADD COLUMN items TEXT NOT NULL DEFAULT '[]';

-- How many learners gave each answer at their first stored attempt, so that feedback need not search the log. `answer`
-- is '' where only the mark is known, and `correct` is the mark at the time. It can be rebuilt from `responses`.
CREATE TABLE first_answers (
  item_id INTEGER NOT NULL REFERENCES items,
  answer TEXT NOT NULL,
  correct INTEGER NOT NULL CHECK (correct IN (0, 1)),
  learners INTEGER NOT NULL,
  PRIMARY KEY (item_id, answer, correct)
) WITHOUT ROWID;

INSERT INTO first_answers (item_id, answer, correct, learners)
SELECT item_id, coalesce(answer, ''), correct, count(*)
FROM (SELECT item_id, answer, correct, min(position) FROM responses GROUP BY learner_id, item_id)
GROUP BY 1, 2, 3;
