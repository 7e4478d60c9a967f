#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "ogive/engine/import/kinds.hpp"

namespace ogive::engine {

void warn_of_bare_items(const data::Bank& bank, std::size_t size_before, const std::string& file,
                        std::string_view advice, data::Problems& problems) {
  constexpr std::size_t kNamed = 3;
  const std::span<const data::Item> items = bank.items();
  std::vector<std::string> names;
  std::size_t count = 0;
  for (const data::Item& item : items.subspan(size_before)) {
    if (item.is_bare() && ++count <= kNamed) {
      names.push_back(data::in_quotes(item.text.empty() ? item.id : item.text.source));
    }
  }
  if (count == 0 || std::ranges::all_of(items.first(size_before), &data::Item::is_bare)) {
    return;
  }
  problems.warn({file},
                fmt::format("it adds {}, with no options or key, beside the bank's questions: {}{}. {}",
                            data::count_of(count, "bare item"), data::join(names, ", "),
                            count > kNamed ? fmt::format(" and {} more", count - kNamed) : "", advice),
                data::Remedy::rehearse_import);
}

}  // namespace ogive::engine
