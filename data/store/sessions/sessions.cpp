#include "ogive/data/store/sessions/sessions.hpp"

#include <limits>

#include <nlohmann/json.hpp>

#include "ogive/data/catalogue/as_asked.hpp"
#include "ogive/data/store/changes/versions.hpp"
#include "ogive/data/store/marks/stored_answer.hpp"
#include "ogive/data/store/query.hpp"

namespace ogive::data {
namespace {

std::string json_of_texts(const std::vector<std::string>& texts) { return nlohmann::json(texts).dump(); }

/// Most lists are empty, and every answer loads its session.
std::vector<std::string> texts_in_json(const std::string& json) {
  return json == "[]" ? std::vector<std::string>() : nlohmann::json::parse(json).get<std::vector<std::string>>();
}

std::vector<SessionItem> load_session_items(Database& database, const Bank& bank, RowId session) {
  constexpr std::size_t kUsualLength = 32;
  std::vector<SessionItem> items;
  items.reserve(kUsualLength);
  Query query(database,
              "SELECT item_id, pilot, option_order, flagged, correct, answer, seconds, answered_at, shown, part_score, "
              "iif(shown OR superseded, version, 0), superseded FROM session_items "
              "WHERE session_id = ? ORDER BY position",
              session);
  while (query.next()) {
    SessionItem& item = items.emplace_back();
    RowId row = 0;
    std::optional<bool> correct;
    std::string answer;
    std::optional<int> part_score;
    bool superseded = false;
    query.read(row, item.pilot, item.option_order, item.flagged, correct, answer, item.seconds, item.answered_at,
               item.shown, part_score, item.version, superseded);
    item.item = bank.index_of(row);
    item.outcome = correct ? std::optional(stored_outcome(*correct, part_score)) : std::nullopt;
    if (superseded) {
      item.superseded = std::make_shared<const Item>(load_version(database, bank, item.item, item.version));
    }
    read_stored_answer(item_asked(bank, item), std::move(answer), item.answer, item.typed);
    if (superseded && item.outcome) {
      item.outcome = mark_as_asked(bank, item).value_or(*item.outcome);
    }
  }
  return items;
}

}  // namespace

RowId create_session(Database& database, const Session& session, std::string_view request_key) {
  const SessionRules& rules = session.rules;
  return insert(
      database,
      "INSERT INTO sessions (learner_id, request_key, calibration, mode, selection_rule, min_length, max_length, "
      "target_precision, target_confidence, minutes, max_exposure, pilots, shuffle_options, domain, topic, "
      "seed, started_at, all_kinds, form, day, only, domains, topics, items) "
      "VALUES (?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      session.learner.row, request_key, session.calibration, name_of(rules.mode), rules.select, rules.min_length,
      rules.max_length, rules.precision, rules.confidence, rules.minutes, rules.max_exposure, rules.pilots,
      rules.shuffle_options, rules.domain, rules.topic, rules.seed, session.started_at, rules.all_kinds, rules.form,
      rules.day, rules.only, json_of_texts(rules.domains), json_of_texts(rules.topics),
      std::vector<double>(rules.items.begin(), rules.items.end()));
}

std::optional<Session> load_session(Database& database, const Bank& bank, RowId session) {
  Query query(database,
              "SELECT learner_id, name, group_name, calibration, mode, selection_rule, min_length, max_length, "
              "target_precision, target_confidence, minutes, max_exposure, pilots, shuffle_options, domain, topic, "
              "seed, started_at, current_position - 1, finished_at, stop_reason, all_kinds, form, shadow, "
              "day, only, domains, topics, items, display_name, guest FROM sessions "
              "JOIN learners ON learners.id = learner_id WHERE sessions.id = ? AND exam_id = ?",
              session, bank.exam());
  if (!query.next()) {
    return std::nullopt;
  }
  Session loaded{.row = session};
  SessionRules& rules = loaded.rules;
  std::string mode;
  std::vector<double> shadow;
  std::string domains;
  std::string topics;
  std::vector<double> items;
  std::optional<std::string> stop_reason;
  query.read(loaded.learner.row, loaded.learner.name, loaded.learner.group, loaded.calibration, mode, rules.select,
             rules.min_length, rules.max_length, rules.precision, rules.confidence, rules.minutes, rules.max_exposure,
             rules.pilots, rules.shuffle_options, rules.domain, rules.topic, rules.seed, loaded.started_at,
             loaded.cursor, loaded.finished_at, stop_reason, rules.all_kinds, rules.form, shadow, rules.day, rules.only,
             domains, topics, items, loaded.learner.display_name, loaded.learner.guest);
  rules.domains = texts_in_json(domains);
  rules.topics = texts_in_json(topics);
  rules.items.assign(items.begin(), items.end());
  rules.mode = parse_session_mode(mode);
  loaded.shadow.assign(shadow.begin(), shadow.end());
  if (stop_reason) {
    loaded.stop_reason = parse_stop_reason(*stop_reason);
  }
  loaded.items = load_session_items(database, bank, session);
  return loaded;
}

std::optional<RowId> find_session(Database& database, RowId learner, std::string_view request_key) {
  return select_value<RowId>(database, "SELECT id FROM sessions WHERE learner_id = ? AND request_key = ?", learner,
                             request_key);
}

std::vector<RowId> sessions_of(Database& database, RowId learner) {
  return select_rows(database, "SELECT id FROM sessions WHERE learner_id = ? ORDER BY id DESC", learner);
}

std::vector<RowId> running_timed_sessions(Database& database, RowId learner) {
  return select_rows(database,
                     "SELECT id FROM sessions WHERE learner_id = ? AND finished_at IS NULL AND minutes > 0 ORDER BY id",
                     learner);
}

std::optional<SessionHolder> load_session_holder(Database& database, RowId session) {
  Query query(database,
              "SELECT exams.name, learners.name FROM sessions JOIN learners ON learners.id = learner_id "
              "JOIN exams ON exams.id = exam_id WHERE sessions.id = ?",
              session);
  if (!query.next()) {
    return std::nullopt;
  }
  return SessionHolder{.exam = query.get<std::string>(0), .learner = query.get<std::string>(1)};
}

void save_session_progress(Database& database, const Session& session) {
  execute(database, "UPDATE sessions SET current_position = ? + 1, finished_at = ?, stop_reason = ? WHERE id = ?",
          session.cursor, session.finished_at,
          session.stop_reason ? std::optional(name_of(*session.stop_reason)) : std::nullopt, session.row);
}

void save_shadow_test(Database& database, const Session& session) {
  execute(database, "UPDATE sessions SET shadow = ? WHERE id = ?",
          std::vector<double>(session.shadow.begin(), session.shadow.end()), session.row);
}

void note_review(Database& database, RowId session, Time time) {
  execute(database, "UPDATE sessions SET reviewed_at = ? WHERE id = ? AND reviewed_at IS NULL", time, session);
}

bool has_open_or_newer_session(Database& database, const Session& session) {
  return select_value<RowId>(
             database, "SELECT id FROM sessions WHERE learner_id = ?1 AND (id > ?2 OR id < ?2 AND finished_at IS NULL)",
             session.learner.row, session.row == 0 ? std::numeric_limits<RowId>::max() : session.row)
      .has_value();
}

void add_last_session_item(Database& database, const Bank& bank, const Session& session) {
  const SessionItem& item = session.items.back();
  execute(database,
          "INSERT INTO session_items (session_id, position, item_id, pilot, option_order, shown, version) "
          "VALUES (?, ?, ?, ?, ?, ?, (SELECT version FROM items WHERE id = ?3))",
          session.row, session.items.size(), bank.row_of(item.item), item.pilot, item.option_order, item.shown);
}

void save_session_item(Database& database, const Session& session, std::size_t position) {
  const SessionItem& item = session.items[position];
  execute(database,
          "UPDATE session_items SET (flagged, answer, correct, seconds, answered_at, shown, part_score) = "
          "(?, ?, ?, ?, ?, ?, ?), earlier = iif(answer = ?2, earlier, NULL), "
          "version = iif(shown OR superseded, version, (SELECT version FROM items WHERE id = item_id)) "
          "WHERE session_id = ? AND position = ?",
          item.flagged, stored_answer(item.answer, item.typed),
          item.outcome ? std::optional(*item.outcome == Outcome::right) : std::nullopt, item.seconds, item.answered_at,
          item.shown, stored_part_score(item.outcome), session.row, position + 1);
}

}  // namespace ogive::data
