-- `name` identifies a learner. This is what people call them, where that differs.
ALTER TABLE learners ADD COLUMN display_name TEXT NOT NULL DEFAULT '';

-- A visitor who has not signed up. Their answers count for nothing but their own results.
ALTER TABLE learners ADD COLUMN guest INTEGER NOT NULL DEFAULT 0 CHECK (guest IN (0, 1));

-- What all spellings of `name` have in common, where that is not `name` itself. Learners who were stored before this
-- format may share one. The two functions are those of learner_names.hpp.
ALTER TABLE learners ADD COLUMN name_key TEXT;
UPDATE learners SET name_key = key_of_name(name) WHERE key_of_name(name) <> name;
CREATE INDEX learners_by_key ON learners (exam_id, name_key) WHERE name_key IS NOT NULL;

-- Other ids that lead to a learner: those of learners merged into them, and other spellings that were used.
CREATE TABLE learner_aliases (
  exam_id INTEGER NOT NULL REFERENCES exams,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  learner_id INTEGER NOT NULL REFERENCES learners,
  PRIMARY KEY (exam_id, name)
) WITHOUT ROWID;

CREATE INDEX learner_aliases_by_key ON learner_aliases (exam_id, name_key);
CREATE INDEX learner_aliases_by_learner ON learner_aliases (learner_id);

-- The words of each learner's id and name, for the search. Guests have none.
CREATE TABLE learner_words (
  learner_id INTEGER NOT NULL REFERENCES learners,
  word TEXT NOT NULL,
  exam_id INTEGER NOT NULL REFERENCES exams,
  PRIMARY KEY (learner_id, word)
) WITHOUT ROWID;

INSERT INTO learner_words (learner_id, word, exam_id)
SELECT learners.id, value, exam_id FROM learners, json_each(words_of_name(name));
CREATE INDEX learner_words_by_word ON learner_words (exam_id, word);

-- The learner whom a token reaches in each of its exams. `tokens.learner_id` is the first of them.
CREATE TABLE token_exams (
  exam_id INTEGER NOT NULL REFERENCES exams,
  token_id INTEGER NOT NULL REFERENCES tokens,
  learner_id INTEGER NOT NULL REFERENCES learners,
  PRIMARY KEY (exam_id, token_id)
) WITHOUT ROWID;

CREATE INDEX token_exams_by_token ON token_exams (token_id, learner_id);
CREATE INDEX token_exams_by_learner ON token_exams (learner_id);

-- How many those are, so that a page of them can give the total at once.
CREATE TABLE token_counts (
  exam_id INTEGER PRIMARY KEY REFERENCES exams,
  tokens INTEGER NOT NULL
);

CREATE TRIGGER token_is_counted AFTER INSERT ON token_exams
BEGIN INSERT INTO token_counts VALUES (new.exam_id, 1) ON CONFLICT DO UPDATE SET tokens = tokens + 1; END;

CREATE TRIGGER token_is_uncounted AFTER DELETE ON token_exams
BEGIN UPDATE token_counts SET tokens = tokens - 1 WHERE exam_id = old.exam_id; END;

INSERT INTO token_exams (exam_id, token_id, learner_id)
SELECT exam_id, tokens.id, learner_id FROM tokens JOIN learners ON learners.id = learner_id;

-- A merge hands a forecast to another learner.
DROP TRIGGER forecasts_are_immutable;
CREATE TRIGGER forecasts_are_immutable BEFORE UPDATE ON forecasts WHEN new.learner_id = old.learner_id
BEGIN SELECT RAISE(ABORT, 'a readiness row never changes'); END;
