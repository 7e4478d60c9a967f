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
