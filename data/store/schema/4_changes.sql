-- One thing that the owner did, such as an edit or an import, and that one Undo takes back. Its id is never used again.
CREATE TABLE changes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  exam_id INTEGER NOT NULL REFERENCES exams,
  kind TEXT NOT NULL,
  summary TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  undone_at INTEGER
);

CREATE INDEX changes_by_exam ON changes (exam_id);

-- The import that stored it, if one did.
ALTER TABLE responses ADD COLUMN change_id INTEGER;

-- What a change overwrote, apart from the items themselves. `subject` is 'passage', 'blueprint', 'answers' or the name
-- of a table, and `earlier` is JSON. The subject 'copied' only marks a change that came with the copy of an exam.
CREATE TABLE change_records (
  change_id INTEGER NOT NULL REFERENCES changes,
  subject TEXT NOT NULL,
  item_id INTEGER REFERENCES items,
  name TEXT NOT NULL,
  earlier TEXT NOT NULL
);

CREATE INDEX change_records_by_change ON change_records (change_id, subject);
CREATE INDEX change_records_by_subject ON change_records (item_id, subject, name, change_id);

-- Where a change has rewritten an answer, because the options moved, say: a JSON object with what the row held before.
-- Its keys name the changes, as in "c12".
ALTER TABLE responses ADD COLUMN earlier TEXT;
ALTER TABLE session_items ADD COLUMN earlier TEXT;

ALTER TABLE key_changes ADD COLUMN change_id INTEGER REFERENCES changes;
