#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ogive::data {

/// Where something stands in an input file.
struct Place {
  std::string file;
  std::size_t line = 0;  // From 1; 0 means the file as a whole.
};

/// "file, line 3", or the file alone.
[[nodiscard]] std::string describe(const Place& place);

/// The step that would settle an error or a warning. A message says it in neutral words, if at all, and a front end
/// adds how its own users take that step: by a flag, say, or a route.
enum class Remedy {
  none,
  start_database,
  open_as_database,
  choose_exam,
  import_questions,
  skip_bad_rows,
  name_encoding,
  name_date_order,
  prefix_item_ids,
  rehearse_import,
  calibrate,
  recalibrate_in_old_unit,
  list_calibrations,
  list_items,
  list_tokens,
  audit,
  compact,
  list_suspects,
};

/// A fault in the input or the stored state, with a message that is meant for the user.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    invalid,      // The input is wrong.
    not_found,    // It names something that does not exist.
    conflict,     // It is valid, but not in the present state.
    unavailable,  // The database is locked, full or unreadable; trying again may work.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  static Error invalid(const std::string& message) { return {Kind::invalid, message}; }
  static Error invalid(const Place& place, std::string_view cause);
  static Error not_found(const std::string& message) { return {Kind::not_found, message}; }
  static Error conflict(const std::string& message) { return {Kind::conflict, message}; }
  static Error unavailable(const std::string& message) { return {Kind::unavailable, message}; }

  [[nodiscard]] Error with(Remedy remedy) const;

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] Remedy remedy() const { return remedy_; }

 private:
  Kind kind_;
  Remedy remedy_ = Remedy::none;
};

}  // namespace ogive::data
