-- What lets a search, a page of a list and an exam's totals cost the same however large the bank and the class are.
-- All of it can be rebuilt from the other tables.
CREATE INDEX items_by_exam ON items (exam_id);
CREATE INDEX items_by_passage ON items (exam_id, passage) WHERE passage <> '';
CREATE INDEX outcomes_by_import ON outcomes (imported_at);

-- A question's words as the program reads them: without markup, pictures, case or accents.
CREATE TABLE item_words (
  item_id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  exam_id INTEGER NOT NULL REFERENCES exams,
  words TEXT NOT NULL,
  -- Its row in the index, where each exam's questions thus stand together and in the bank's order.
  place INTEGER AS ((exam_id << 32) | item_id)
);

CREATE UNIQUE INDEX item_words_by_place ON item_words (place);

CREATE VIRTUAL TABLE item_search USING fts5 (
  words, content = item_words, content_rowid = place, columnsize = 0, tokenize = "ascii tokenchars '+#'"
);

CREATE TRIGGER index_new_words AFTER INSERT ON item_words
BEGIN INSERT INTO item_search (rowid, words) VALUES (new.place, new.words); END;

CREATE TRIGGER index_changed_words AFTER UPDATE ON item_words
BEGIN
  INSERT INTO item_search (item_search, rowid, words) VALUES ('delete', old.place, old.words);
  INSERT INTO item_search (rowid, words) VALUES (new.place, new.words);
END;

CREATE TRIGGER index_deleted_words AFTER DELETE ON item_words
BEGIN INSERT INTO item_search (item_search, rowid, words) VALUES ('delete', old.place, old.words); END;

-- How many responses each question has, without guests'. It is kept together with `first_answers`.
CREATE TABLE response_counts (
  item_id INTEGER PRIMARY KEY REFERENCES items,
  responses INTEGER NOT NULL,
  superseded INTEGER NOT NULL  -- Those of them that were given before its meaning last changed.
);

INSERT INTO response_counts (item_id, responses, superseded) SELECT item_id, count(*), 0 FROM responses GROUP BY 1;
