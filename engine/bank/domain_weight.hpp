#pragma once

#include <algorithm>
#include <string>

#include "ogive/data/catalogue/bank.hpp"
#include "ogive/data/text/strings.hpp"

namespace ogive::engine {

/// Exams then leave its questions out. A blueprint without any weights leaves out none.
[[nodiscard]] inline bool has_no_weight(const data::Blueprint& blueprint, const std::string& domain) {
  return !blueprint.domains.empty() && std::ranges::none_of(blueprint.domains, [&](const data::DomainWeight& entry) {
    return entry.weight > 0.0 && data::fold(entry.domain) == data::fold(domain);
  });
}

}  // namespace ogive::engine
