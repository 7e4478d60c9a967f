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
