#include "ogive/data/store/access/guests.hpp"

#include "ogive/data/store/query.hpp"

namespace ogive::data {

GuestSettings load_guest_settings(Database& database, RowId exam) {
  GuestSettings settings;
  Query query(database,
              "SELECT enabled, days, most_guests, guests_per_hour, questions_per_guest, questions_per_day "
              "FROM guest_settings WHERE exam_id = ?",
              exam);
  if (query.next()) {
    query.read(settings.enabled, settings.days, settings.most_guests, settings.guests_per_hour,
               settings.questions_per_guest, settings.questions_per_day);
  }
  return settings;
}

void save_guest_settings(Database& database, RowId exam, const GuestSettings& settings) {
  execute(database,
          "REPLACE INTO guest_settings (exam_id, enabled, days, most_guests, guests_per_hour, questions_per_guest, "
          "questions_per_day) VALUES (?, ?, ?, ?, ?, ?, ?)",
          exam, settings.enabled, settings.days, settings.most_guests, settings.guests_per_hour,
          settings.questions_per_guest, settings.questions_per_day);
  execute(database, "UPDATE guests SET expires_at = active_at + ?2 WHERE exam_id = ?1 AND expires_at <> active_at + ?2",
          exam, settings.days * kSecondsPerDay);
}

void insert_guest(Database& database, RowId exam, std::string_view id, std::string_view secret_hash, Time now,
                  Time expires_at) {
  const RowId learner =
      insert(database, "INSERT INTO learners (exam_id, name, display_name, guest) VALUES (?, ?, 'Guest', 1)", exam, id);
  execute(database,
          "INSERT INTO guests (learner_id, exam_id, secret_hash, created_at, expires_at) VALUES (?, ?, ?, ?, ?)",
          learner, exam, secret_hash, now, expires_at);
}

std::optional<Token> find_guest_token(Database& database, std::string_view secret_hash) {
  Query query(database,
              "SELECT 'g' || learner_id, exams.name, learners.name, guests.created_at, expires_at, display_name "
              "FROM guests JOIN guest_settings USING (exam_id) JOIN learners ON learners.id = learner_id "
              "JOIN exams ON exams.id = guests.exam_id WHERE secret_hash = ? AND guest_settings.enabled",
              secret_hash);
  if (!query.next()) {
    return std::nullopt;
  }
  Token token{.guest = true};
  query.read(token.id, token.exam, token.learner, token.created_at, token.expires_at);
  token.seats.push_back({.exam = token.exam, .learner = token.learner, .shown_name = query.get<std::string>(5)});
  return token;
}

bool is_suspended_guest_token(Database& database, std::string_view secret_hash, Time now) {
  return select_value<int>(database,
                           "SELECT 1 FROM guests JOIN guest_settings USING (exam_id) "
                           "WHERE secret_hash = ? AND expires_at > ? AND NOT enabled",
                           secret_hash, now)
      .has_value();
}

void note_guest_activity(Database& database, RowId learner, Time now) {
  execute(database,
          "UPDATE guests SET active_at = ?2, "
          "expires_at = ?2 + ?3 * (SELECT days FROM guest_settings WHERE exam_id = guests.exam_id) "
          "WHERE learner_id = ?1",
          learner, now, kSecondsPerDay);
}

std::optional<RowId> find_expired_guest(Database& database, Time now) {
  return select_value<RowId>(database, "SELECT learner_id FROM guests WHERE expires_at <= ? ORDER BY expires_at", now);
}

int count_guests(Database& database, RowId exam, Time created_after) {
  return select_value<int>(database, "SELECT count(*) FROM guests WHERE exam_id = ? AND created_at > ?", exam,
                           created_after)
      .value_or(0);
}

GuestUse load_guest_use(Database& database, RowId learner) {
  Query query(database,
              "SELECT count(*), total((SELECT count(*) FROM session_items WHERE session_id = sessions.id)) "
              "FROM sessions WHERE learner_id = ?",
              learner);
  query.next();
  GuestUse use;
  query.read(use.sessions, use.questions);
  return use;
}

std::vector<RowId> load_guest_questions(Database& database, RowId exam, Time after) {
  std::vector<RowId> items;
  for (Query query(database, "SELECT item_id FROM guest_questions WHERE exam_id = ? AND shown_at > ?", exam, after);
       query.next();) {
    items.push_back(query.get<RowId>(0));
  }
  return items;
}

int count_guest_questions(Database& database, RowId exam, Time after) {
  return select_value<int>(database, "SELECT count(*) FROM guest_questions WHERE exam_id = ? AND shown_at > ?", exam,
                           after)
      .value_or(0);
}

bool is_guest_question(Database& database, RowId item, Time after) {
  return select_value<bool>(database, "SELECT shown_at > ? FROM guest_questions WHERE item_id = ?", after, item)
      .value_or(false);
}

void note_guest_question(Database& database, RowId exam, RowId item, Time now, Time forget_until) {
  execute(database, "DELETE FROM guest_questions WHERE exam_id = ? AND shown_at <= ?", exam, forget_until);
  execute(database, "INSERT OR IGNORE INTO guest_questions (item_id, exam_id, shown_at) VALUES (?, ?, ?)", item, exam,
          now);
}

}  // namespace ogive::data
