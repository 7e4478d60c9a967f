-- With these, a page of learners is found without reading the others: as they were added, or by the name that is shown.
CREATE INDEX learners_as_added ON learners (exam_id) WHERE NOT guest;
CREATE INDEX learners_of_group ON learners (exam_id, group_name) WHERE NOT guest;
CREATE INDEX learners_by_shown_name
ON learners (exam_id, coalesce(nullif(display_name, ''), name) COLLATE NOCASE) WHERE NOT guest;
CREATE INDEX learners_of_group_by_shown_name
ON learners (exam_id, group_name, coalesce(nullif(display_name, ''), name) COLLATE NOCASE) WHERE NOT guest;

CREATE INDEX sessions_by_form ON sessions (form, learner_id) WHERE form <> '';

-- How many learners each group has, guests aside. Only the triggers below write to it.
CREATE TABLE group_sizes (
  exam_id INTEGER NOT NULL,
  group_name TEXT NOT NULL,
  learners INTEGER NOT NULL,
  PRIMARY KEY (exam_id, group_name)
) WITHOUT ROWID;

INSERT INTO group_sizes SELECT exam_id, group_name, count(*) FROM learners WHERE NOT guest GROUP BY 1, 2;

CREATE TRIGGER group_gains_learner AFTER INSERT ON learners WHEN NOT new.guest
BEGIN
  INSERT INTO group_sizes VALUES (new.exam_id, new.group_name, 1)
  ON CONFLICT (exam_id, group_name) DO UPDATE SET learners = learners + 1;
END;

CREATE TRIGGER group_loses_learner AFTER DELETE ON learners WHEN NOT old.guest
BEGIN
  UPDATE group_sizes SET learners = learners - 1 WHERE exam_id = old.exam_id AND group_name = old.group_name;
  DELETE FROM group_sizes WHERE exam_id = old.exam_id AND group_name = old.group_name AND learners = 0;
END;

CREATE TRIGGER learner_changes_group AFTER UPDATE OF exam_id, group_name, guest ON learners
BEGIN
  INSERT INTO group_sizes SELECT new.exam_id, new.group_name, 1 WHERE NOT new.guest
  ON CONFLICT (exam_id, group_name) DO UPDATE SET learners = learners + 1;
  UPDATE group_sizes SET learners = learners - 1
  WHERE exam_id = old.exam_id AND group_name = old.group_name AND NOT old.guest;
  DELETE FROM group_sizes WHERE exam_id = old.exam_id AND group_name = old.group_name AND learners = 0;
END;

-- A form that a group is to sit by a date. Who has done so is read from the sessions.
CREATE TABLE assignments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  form_id INTEGER NOT NULL REFERENCES forms ON DELETE CASCADE,
  group_name TEXT NOT NULL,  -- '' for everyone.
  due_date TEXT NOT NULL,  -- As 2026-04-18.
  late_from INTEGER NOT NULL,  -- When that day ends, in the owner's time zone.
  set_at INTEGER NOT NULL,
  UNIQUE (form_id, group_name)
);
