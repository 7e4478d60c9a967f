-- Attributes, case studies, the rules that an exam is assembled by, and named forms.
CREATE TABLE attributes (
  item_id INTEGER NOT NULL REFERENCES items,
  name TEXT NOT NULL CHECK (name <> ''),
  value TEXT NOT NULL CHECK (value <> ''),
  PRIMARY KEY (item_id, name)
) WITHOUT ROWID;

CREATE TABLE passages (
  exam_id INTEGER NOT NULL REFERENCES exams,
  name TEXT NOT NULL CHECK (name <> ''),
  title TEXT NOT NULL,
  text TEXT NOT NULL,
  text_format TEXT NOT NULL CHECK (text_format IN ('plain', 'markdown')),
  PRIMARY KEY (exam_id, name)
);

-- A passage's name. It has no row in `passages` until its text is known.
ALTER TABLE items ADD COLUMN passage TEXT NOT NULL DEFAULT '';

-- The blueprint's constraints, enemies and so on, in the TOML of its file.
ALTER TABLE exams ADD COLUMN assembly TEXT NOT NULL DEFAULT '';
ALTER TABLE exams ADD COLUMN scale_min REAL;
ALTER TABLE exams ADD COLUMN scale_pass REAL CHECK (scale_pass > scale_min);
ALTER TABLE exams ADD COLUMN scale_max REAL CHECK (scale_max >= scale_pass);

CREATE TABLE forms (
  id INTEGER PRIMARY KEY,
  exam_id INTEGER NOT NULL REFERENCES exams,
  name TEXT NOT NULL CHECK (name <> ''),
  created_at INTEGER NOT NULL,
  UNIQUE (exam_id, name)
);

CREATE TABLE form_items (
  form_id INTEGER NOT NULL REFERENCES forms,
  position INTEGER NOT NULL CHECK (position > 0),
  item_id INTEGER NOT NULL REFERENCES items,
  PRIMARY KEY (form_id, position),
  UNIQUE (form_id, item_id)
) WITHOUT ROWID;

ALTER TABLE sessions ADD COLUMN form TEXT NOT NULL DEFAULT '';
-- The last shadow test, as a JSON array of positions in the bank.
ALTER TABLE sessions ADD COLUMN shadow TEXT NOT NULL DEFAULT '[]';
