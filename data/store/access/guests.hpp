#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ogive/data/records/token.hpp"
#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Whether an exam takes guests, and under which limits.
struct GuestSettings {
  bool enabled = false;
  int days = 30;  // That a guest is kept after they were last active.
  int most_guests = 10'000;
  int guests_per_hour = 1'000;
  int questions_per_guest = 100;
  std::optional<int> questions_per_day;  // Different ones, for all guests together. By default a share of the bank.
};

[[nodiscard]] GuestSettings load_guest_settings(Database& database, RowId exam);
/// A change of `days` applies to the present guests too.
void save_guest_settings(Database& database, RowId exam, const GuestSettings& settings);

void insert_guest(Database& database, RowId exam, std::string_view id, std::string_view secret_hash, Time now,
                  Time expires_at);
/// Empty too while its exam takes no guests.
[[nodiscard]] std::optional<Token> find_guest_token(Database& database, std::string_view secret_hash);
/// Whether the token lacks nothing but that its exam take guests again.
[[nodiscard]] bool is_suspended_guest_token(Database& database, std::string_view secret_hash, Time now);
void note_guest_activity(Database& database, RowId learner, Time now);
/// The learner's row of the one who expired first, in any exam.
[[nodiscard]] std::optional<RowId> find_expired_guest(Database& database, Time now);
[[nodiscard]] int count_guests(Database& database, RowId exam, Time created_after = 0);

struct GuestUse {
  int sessions = 0;
  int questions = 0;  // Asked, whether answered or not.
};

[[nodiscard]] GuestUse load_guest_use(Database& database, RowId learner);

/// The rows of the items that were first shown to a guest after that time.
[[nodiscard]] std::vector<RowId> load_guest_questions(Database& database, RowId exam, Time after);
[[nodiscard]] int count_guest_questions(Database& database, RowId exam, Time after);
[[nodiscard]] bool is_guest_question(Database& database, RowId item, Time after);
/// Also forgets those that were first shown up to `forget_until`.
void note_guest_question(Database& database, RowId exam, RowId item, Time now, Time forget_until);

}  // namespace ogive::data
