#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ogive/data/error.hpp"
#include "ogive/data/input/reading_notes.hpp"

namespace ogive::data {

/// Collects what readers could not take. A fault of the file as a whole, or a passed limit, is thrown as Error instead.
class Problems {
 public:
  Problems() = default;
  explicit Problems(bool skip_bad_rows) : skip_bad_rows_(skip_bad_rows) {}

  /// A bad row or question, which the reader leaves out before it goes on. Unless bad rows are skipped it dooms the
  /// import, and this throws once enough are known to list.
  void fault(Place place, std::string reason);
  /// Something sound that has no place here, such as an essay question or an attempt in progress.
  void skip(Place place, std::string reason);
  /// Something that was taken but deserves a look, such as a count that contradicts its percentage.
  void warn(Place place, std::string reason, Remedy remedy = Remedy::none);

  /// Throws Error::invalid, listing the faults, if there are any.
  void throw_if_faulty() const;

  /// With the bad rows, where those are skipped. Only the first kMostListed are kept.
  [[nodiscard]] const std::vector<Problem>& skipped() const { return skipped_; }
  [[nodiscard]] std::size_t skipped_count() const { return skipped_count_; }
  [[nodiscard]] const std::vector<Problem>& warnings() const { return warnings_; }

  static constexpr std::size_t kMostListed = 10'000;

 private:
  bool skip_bad_rows_ = false;
  std::vector<Problem> faults_;
  std::vector<Problem> skipped_;
  std::size_t skipped_count_ = 0;
  std::vector<Problem> warnings_;
};

/// A user's text in quotes for a message, cut short and on one line.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace ogive::data
