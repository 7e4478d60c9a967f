-- Each picture once, however many texts and exams show it. A text names it as (data:image/png;sha256,HASH).
CREATE TABLE pictures (
  hash TEXT NOT NULL PRIMARY KEY,  -- The SHA-256 of the bytes, in hexadecimal.
  bytes BLOB NOT NULL
);

-- Every picture that an exam has ever shown, since a question's earlier versions may still name it.
CREATE TABLE exam_pictures (
  exam_id INTEGER NOT NULL REFERENCES exams,
  hash TEXT NOT NULL,
  PRIMARY KEY (exam_id, hash)
) WITHOUT ROWID;

CREATE INDEX exam_pictures_by_hash ON exam_pictures (hash);

CREATE TRIGGER a_picture_goes_with_its_last_exam AFTER DELETE ON exam_pictures
WHEN NOT EXISTS (SELECT 1 FROM exam_pictures WHERE hash = old.hash)
BEGIN DELETE FROM pictures WHERE hash = old.hash; END;
