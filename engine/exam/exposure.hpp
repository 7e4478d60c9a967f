#pragma once

#include <functional>
#include <optional>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/records/item.hpp"

namespace ogive::engine {

inline constexpr double kUsualExposureCap = 0.25;

/// When this many sessions have been counted, all counts are halved. Otherwise a question added to an old bank could
/// be shown to everyone for as long as it took to catch up.
inline constexpr double kExposureMemory = 400.0;

/// How many recent exams and mocks there were, this one included, and how many of them showed an item.
struct Exposure {
  double sessions = 1.0;
  std::function<double(data::ItemIndex)> count = [](data::ItemIndex) { return 0.0; };
};

/// Where one item stands against its cap.
struct ItemExposure {
  double count = 0.0;
  double sessions = 1.0;
  double cap = 1.0;

  /// How many more sessions may show it now.
  [[nodiscard]] double room() const { return cap * sessions - count; }
  /// Any room at all will do, so an item's share stays below cap + 1 / sessions.
  [[nodiscard]] bool is_within_cap() const { return cap >= 1.0 || room() > 0.0; }
};

/// The cap for a domain whose items would each be in `even_share` of the sessions if all were used alike. A cap near
/// that share leaves no choice of questions, so the default gives way; one that was asked for does not.
[[nodiscard]] double exposure_cap(std::optional<double> asked_for, double even_share);

/// The factor on an item's merit that saves an item with little room for the learners who gain most from it.
[[nodiscard]] double scarcity_discount(const ItemExposure& exposure);

}  // namespace ogive::engine
