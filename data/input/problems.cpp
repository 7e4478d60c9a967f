#include "ogive/data/input/problems.hpp"

#include <algorithm>

#include "ogive/data/text/display.hpp"

namespace ogive::data {
namespace {

constexpr std::size_t kFaultsListed = 10;
constexpr std::size_t kQuotedColumns = 60;

}  // namespace

void Problems::fault(Place place, std::string reason) {
  if (skip_bad_rows_) {
    skip(std::move(place), std::move(reason));
    return;
  }
  faults_.push_back({std::move(place), std::move(reason)});
  if (faults_.size() > kFaultsListed) {
    throw_if_faulty();
  }
}

void Problems::skip(Place place, std::string reason) {
  if (++skipped_count_ <= kMostListed) {
    skipped_.push_back({std::move(place), std::move(reason)});
  }
}

void Problems::warn(Place place, std::string reason, Remedy remedy) {
  if (warnings_.size() < kMostListed) {
    warnings_.push_back({std::move(place), std::move(reason), remedy});
  }
}

void Problems::throw_if_faulty() const {
  if (faults_.empty()) {
    return;
  }
  std::string message;
  for (std::size_t index = 0; index < std::min(faults_.size(), kFaultsListed); ++index) {
    message += (index == 0 ? "" : "\n") + describe(faults_[index].place) + ": " + faults_[index].reason;
  }
  message += faults_.size() > kFaultsListed ? "\nThere are more faults after these." : "";
  throw Error::invalid(message + "\nCorrect the file, or skip the bad rows to take the rest of it.")
      .with(Remedy::skip_bad_rows);
}

std::string in_quotes(std::string_view text) {
  const std::string_view start = leading_columns(text.substr(0, 8 * kQuotedColumns), kQuotedColumns);
  std::string line(start);
  std::ranges::replace_if(
      line, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  return '"' + without_controls(line) + (start.size() < text.size() ? "...\"" : "\"");
}

}  // namespace ogive::data
