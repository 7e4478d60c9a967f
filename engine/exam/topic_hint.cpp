#include "ogive/engine/exam/topic_hint.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace ogive::engine {

std::string topic_hint(const data::Bank& bank, std::string_view domain) {
  const std::string folded = data::fold(domain);
  const auto count = static_cast<std::size_t>(std::ranges::count_if(bank.items(), [&](const data::Item& item) {
    return std::ranges::any_of(item.topics, [&](const std::string& topic) { return data::fold(topic) == folded; });
  }));
  return count == 0
             ? ""
             : fmt::format(
                   R"( It is a topic of {}: to make it their domain, head the column "domain" and import them again.)",
                   data::count_of(count, "question"));
}

}  // namespace ogive::engine
