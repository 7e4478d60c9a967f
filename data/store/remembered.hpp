#pragma once

#include <cstdint>
#include <memory>
#include <typeindex>
#include <utility>

#include "ogive/data/store/database.hpp"

namespace ogive::data {

/// Differs whenever what a value was made from may have changed.
using Stamp = std::pair<std::int64_t, std::int64_t>;

/// Differs after any write to the file, by anyone. Not for use within a write, which might yet be rolled back.
[[nodiscard]] Stamp stamp_of_file(Database& database);

struct Remembered {
  Stamp stamp;
  std::shared_ptr<const void> value;
};

[[nodiscard]] Remembered& remembered_place(Database& database, std::type_index type, std::int64_t exam);

/// What `make` gives, kept on this connection for as long as the stamp stays the same: one of each type for an exam.
template <typename Make>
[[nodiscard]] auto remembered(Database& database, std::int64_t exam, Stamp stamp, const Make& make) {
  using Value = decltype(make());
  Remembered& place = remembered_place(database, typeid(Value), exam);
  if (!place.value || place.stamp != stamp) {
    place.value.reset();
    place = {stamp, std::make_shared<const Value>(make())};
  }
  return std::static_pointer_cast<const Value>(place.value);
}

}  // namespace ogive::data
