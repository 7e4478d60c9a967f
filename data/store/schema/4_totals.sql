-- What each exam holds. Only these triggers write it, so it declares no reference for others to follow.
CREATE TABLE exam_totals (
  exam_id INTEGER PRIMARY KEY,
  items INTEGER NOT NULL DEFAULT 0,
  items_with_votes INTEGER NOT NULL DEFAULT 0,
  votes INTEGER NOT NULL DEFAULT 0,
  learners INTEGER NOT NULL DEFAULT 0,  -- Without guests.
  responses INTEGER NOT NULL DEFAULT 0
);

INSERT INTO exam_totals (exam_id, items, items_with_votes, votes, learners, responses)
SELECT exams.id,
       (SELECT count(*) FROM items WHERE exam_id = exams.id),
       (SELECT count(DISTINCT item_id) FROM votes JOIN items ON items.id = item_id WHERE exam_id = exams.id AND votes > 0),
       (SELECT coalesce(sum(votes), 0) FROM votes JOIN items ON items.id = item_id WHERE exam_id = exams.id),
       (SELECT count(*) FROM learners WHERE exam_id = exams.id),
       (SELECT coalesce(sum(responses), 0) FROM response_counts JOIN items ON items.id = item_id WHERE exam_id = exams.id)
FROM exams;

CREATE TRIGGER total_new_exam AFTER INSERT ON exams
BEGIN INSERT INTO exam_totals (exam_id) VALUES (new.id); END;

CREATE TRIGGER total_deleted_exam AFTER DELETE ON exams
BEGIN DELETE FROM exam_totals WHERE exam_id = old.id; END;

CREATE TRIGGER total_new_item AFTER INSERT ON items
BEGIN UPDATE exam_totals SET items = items + 1 WHERE exam_id = new.exam_id; END;

CREATE TRIGGER total_deleted_item AFTER DELETE ON items
BEGIN UPDATE exam_totals SET items = items - 1 WHERE exam_id = old.exam_id; END;

CREATE TRIGGER total_new_learner AFTER INSERT ON learners WHEN NOT new.guest
BEGIN UPDATE exam_totals SET learners = learners + 1 WHERE exam_id = new.exam_id; END;

CREATE TRIGGER total_deleted_learner AFTER DELETE ON learners WHEN NOT old.guest
BEGIN UPDATE exam_totals SET learners = learners - 1 WHERE exam_id = old.exam_id; END;

-- Votes are replaced, and never updated.
CREATE TRIGGER total_new_votes AFTER INSERT ON votes WHEN new.votes > 0
BEGIN
  UPDATE exam_totals SET votes = votes + new.votes,
    items_with_votes = items_with_votes + (SELECT sum(votes) = new.votes FROM votes WHERE item_id = new.item_id)
  WHERE exam_id = (SELECT exam_id FROM items WHERE id = new.item_id);
END;

CREATE TRIGGER total_deleted_votes AFTER DELETE ON votes WHEN old.votes > 0
BEGIN
  UPDATE exam_totals SET votes = votes - old.votes,
    items_with_votes = items_with_votes - (SELECT total(votes) = 0 FROM votes WHERE item_id = old.item_id)
  WHERE exam_id = (SELECT exam_id FROM items WHERE id = old.item_id);
END;

CREATE TRIGGER total_new_responses AFTER INSERT ON response_counts
BEGIN
  UPDATE exam_totals SET responses = responses + new.responses
  WHERE exam_id = (SELECT exam_id FROM items WHERE id = new.item_id);
END;

CREATE TRIGGER total_changed_responses AFTER UPDATE OF responses ON response_counts
BEGIN
  UPDATE exam_totals SET responses = responses + new.responses - old.responses
  WHERE exam_id = (SELECT exam_id FROM items WHERE id = new.item_id);
END;

CREATE TRIGGER total_deleted_responses AFTER DELETE ON response_counts
BEGIN
  UPDATE exam_totals SET responses = responses - old.responses
  WHERE exam_id = (SELECT exam_id FROM items WHERE id = old.item_id);
END;
